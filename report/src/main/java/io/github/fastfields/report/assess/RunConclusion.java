package io.github.fastfields.report.assess;

import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.text.Shell;
import io.github.fastfields.report.text.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Words the conclusion from a run: what {@code strict=true} takes, and what went unseen. */
final class RunConclusion {
  private static final String REPORT = "report=fastfields.html";

  /** A longer one is left to the command. */
  private static final int PERMIT_IN_HEADLINE = 100;

  private final Assessment report;
  private final Run run;
  private final @Nullable String permit;
  private final boolean oldJdk;

  private RunConclusion(Assessment report, Run run) {
    this.report = report;
    this.run = run;
    permit = report.permit();
    oldJdk = run.hasOldJdk() || report.sites.stream().anyMatch(AssessedSite::awaitsLaterJdk);
  }

  static Conclusion on(Assessment report, Run run) {
    return new RunConclusion(report, run).conclude();
  }

  private Conclusion conclude() {
    long refused =
        Conclusion.count(
            report, jar -> jar.findings().stream().anyMatch(RunConclusion::noPermitHelps));
    if (refused > 0) {
      return withAgent(
          ". Under strict=true, " + Conclusion.jars(refused, "was", "were") + " refused.",
          "Drop strict=true, so that the agent lets those calls through:",
          "");
    }
    if (oldJdk || !run.link()) {
      return withAgent(
          (oldJdk ? ". On this JDK" : ". With link=false")
              + ", the run could not see what strict=true needs.",
          oldJdk ? "Run on JDK 23 or later, with a report:" : "Run with link=true and a report:",
          "link=true," + REPORT);
    }
    if (run.seesIndirectCalls() && report.standing().compareTo(Standing.UNTIL_REMOVAL) >= 0) {
      return withAgent(
          ". No call that deny refuses was seen.", "Turn on strict=true:", "strict=true");
    }

    String options = "strict=true" + (permit == null ? "" : "," + permit);
    if (isUndecided()) {
      return withAgent(
          report.inTheWay().stream().allMatch(found -> found.permit() == null) || permit == null
              ? ". For strict=true, a strict run under deny must decide."
              : ". " + askForPermit(permit),
          "Confirm it with a strict run under deny:",
          REPORT + "," + options);
    }
    if (permit == null) {
      return withAgent(
          ", and with strict=true.",
          isSettled() ? "Keep these flags:" : "Turn on strict=true and deny:",
          options);
    }
    if (report.standing() != Standing.IN_THE_WAY) {
      return withAgent(
          ", and with strict=true and its permit=.",
          "The narrowest permit= for what ran is in this command:",
          options);
    }
    return withAgent(". " + askForPermit(permit), "Permit just what ran:", options);
  }

  /** A later caller of an unwatched invokeCleaner would be missing from the permit. */
  private boolean isUndecided() {
    return !run.seesIndirectCalls()
        || (run.safetyNet() && run.unwatched().contains(AssessedSite.CLEANER))
        || report.findings.stream().anyMatch(found -> found.status() == Finding.Status.UNDECIDED);
  }

  private boolean isSettled() {
    return run.strict() && run.isDenied();
  }

  private static boolean noPermitHelps(Finding finding) {
    return finding.isInTheWay()
        && finding.permit() == null
        && finding.kind() != Finding.Category.FAILURE;
  }

  /** No full stop follows the option, since it would be pasted too. */
  private String askForPermit(String option) {
    return "For strict=true, "
        + (run.permit().isEmpty() ? "add " : "use ")
        + (option.length() > PERMIT_IN_HEADLINE ? "the permit= below." : Shell.quoted(option));
  }

  private Conclusion withAgent(String restOfHeadline, String next, String options) {
    List<String> ways = new ArrayList<>();
    ways.add("After the removal: runs with the agent, which puts the members back.");
    if (permit != null && !options.endsWith(permit)) {
      ways.add("So far, strict=true needs " + Shell.quoted(permit));
    }
    if (!run.nativeAccessEnabled() && report.flags().contains(Assessment.NATIVE_ACCESS)) {
      ways.add("For native memory, strict=true also needs " + Assessment.NATIVE_ACCESS);
    }
    if (!run.unusedPermit().isEmpty()) {
      // An entry that looks unused would be dropped, though a call that went unseen may need it.
      String lead =
          oldJdk || !run.seesIndirectCalls()
              ? "Only a run under deny can tell whether permit= still needs "
              : "Never used, of the permit= that was given: ";
      ways.add(lead + String.join(":", run.unusedPermit()));
    }
    String headline = (Conclusion.unread(report) + " " + Conclusion.RUNS + restOfHeadline).strip();
    return new Conclusion(headline, ways, next, Conclusion.withAgent(report, options), caveat());
  }

  private String caveat() {
    if (oldJdk) {
      return "This JDK allows Unsafe, so no site was linked. Confirm on JDK 23 or later.";
    }
    if (!run.link()) {
      long unseen = report.sites.stream().filter(AssessedSite::isLeftOnUnsafe).count();
      return "Not seen: calls by reflection, and any last resort at "
          + Words.count(unseen, "kept site")
          + ".";
    }
    if (run.lastResorts().stream().anyMatch(Run.LastResort::refused)) {
      return "A refusal may have hidden later uses. Run again with this command.";
    }
    if (!run.seesIndirectCalls()) {
      return "This covers what ran. Without the safety net or deny, calls by reflection go unseen.";
    }
    if (!run.unwatched().isEmpty()) {
      return "This covers what ran. The safety net stopped watching its busiest methods.";
    }
    return "This covers the classes and paths that "
        + (run.jvms() == 1 ? "this run" : Words.count(run.jvms(), "JVM"))
        + " used.";
  }
}
