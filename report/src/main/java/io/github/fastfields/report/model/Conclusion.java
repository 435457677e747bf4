package io.github.fastfields.report.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.github.fastfields.report.text.Permit;
import io.github.fastfields.report.text.Shell;
import io.github.fastfields.report.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A whole report in words. It says what was seen, and never that the program works.
 *
 * @param headline the report's state, and why
 * @param notes what else the reader must know, a sentence each
 * @param next the next step, which ends in a colon
 * @param command how to start the program for that step
 * @param caveat what the headline rests on
 */
public record Conclusion(
    String headline, List<String> notes, String next, String command, @Nullable String caveat) {

  private static final String AGENT = "-javaagent:fastfields.jar";
  private static final String DENY = "--sun-misc-unsafe-memory-access=deny";
  private static final String REPORT = "report=run.html";
  private static final Pattern OPENS = Pattern.compile("--add-opens=\\S+=[\\w.-]*\\w");
  private static final int MOST_PATTERNS = 3;

  /**
   * The agent cannot tell a program that died from one that finished. This is in the headline,
   * since JSON and SARIF have no caveat.
   */
  private static final String NOT_A_TEST = " Whether the program worked is not known.";

  /** The next step, and the agent's options for it; null for a step without the agent. */
  private record NextStep(String text, @Nullable String options) {}

  public static Conclusion on(Assessment report) {
    Run run = report.run;
    NextStep step = run == null ? stepAfterScan(report) : stepAfterRun(report, run);
    boolean seemsToWork = run != null && report.state().compareTo(State.NEEDS_A_RUN) > 0;
    return new Conclusion(
        report.state().title() + ": " + headline(report) + (seemsToWork ? NOT_A_TEST : ""),
        run == null ? notesOnScan(report) : notesOnRun(report, run, step),
        step.text(),
        command(report, step.options()),
        run == null ? caveatOnScan(report) : caveatOnRun(report, run));
  }

  /** The table of headlines. */
  private static String headline(Assessment report) {
    Basis basis = report.basis();
    boolean ran = report.run != null;
    String jars = jars(report, jar -> jar.basis() == basis);
    Optional<Finding> bug =
        report.jars.stream()
            .limit(1)
            .map(Jar::worstFinding)
            .filter(found -> found != null && found.isProbableBug())
            .findFirst();
    if (bug.isPresent()) {
      // The cause's text names the field and both types.
      return "probably a bug on this JDK, in "
          + report.jars.get(0).name()
          + ". "
          + bug.get().reason().text();
    }
    if (basis == Basis.NOT_OBSERVED
        && has(report, found -> found.reason().code().equals(Input.Notice.NOT_SOUGHT.code()))) {
      return "the rule 'unsafe' was off, so calls of Unsafe were not looked for.";
    }
    return switch (report.state() == basis.state ? basis : Basis.NOT_OBSERVED) {
      case NO_SUPPORTED_API ->
          ran
              ? "supported API cannot replace Unsafe in " + jars + "."
              : "rewriting is not enough to move " + jars + " off Unsafe.";
      case NOT_READ -> jars + " could not be read in full.";
      case NOT_OBSERVED ->
          ran
              ? "this run could not tell whether supported API can replace Unsafe."
              : "only running " + jars + " can tell whether rewriting is enough.";
      case PERMITTED -> jars + " still used Unsafe, as permit= allows.";
      case NOT_REACHED, IN_THIS_RUN ->
          "supported API can replace every call of Unsafe that was seen.";
      case PROVEN -> "rewriting moves every call of Unsafe to supported API.";
      case UNTIL_REMOVAL, NO_UNSAFE ->
          "no call of Unsafe that the JDK will refuse was " + (ran ? "seen." : "found.");
    };
  }

  private static List<String> notesOnScan(Assessment report) {
    List<String> notes = new ArrayList<>();
    if (count(report, Jar::callsUnsafe) > 0) {
      notes.add("With the agent: every call is let through, under deny and after the removal.");
      long toFix = report.jarsThat(State.NEEDS_A_FIX).size();
      long toRewrite =
          count(
              report,
              jar -> jar.state() != State.NEEDS_A_FIX && jar.hasSite(AssessedSite::needsRewriting));
      List<String> work = new ArrayList<>();
      if (toFix > 0) {
        work.add("fix " + Words.count(toFix, "jar"));
      }
      if (toRewrite > 0) {
        work.add("rewrite " + Words.count(toRewrite, toFix > 0 ? "more jar" : "jar"));
      }
      if (!work.isEmpty()) {
        notes.add("Without the agent: " + String.join(", and ", work) + ".");
      }
    }
    if (count(report, Jar::usesOtherDeprecatedMembers) > 0) {
      notes.add(
          "The removal also takes members that deny allows, used in "
              + jars(report, Jar::usesOtherDeprecatedMembers)
              + ".");
    }
    return notes;
  }

  private static NextStep stepAfterScan(Assessment report) {
    if (report.state() != State.OK) {
      return new NextStep("Run your tests with a report, which gives any permit= needed:", REPORT);
    }
    return report.basis() == Basis.PROVEN
        ? new NextStep("Turn on strict=true:", "strict=true")
        : new NextStep("Turn on deny (JDK 23 or later):", null);
  }

  private static @Nullable String caveatOnScan(Assessment report) {
    List<String> flags = report.flags();
    if (flags.isEmpty()
        || report.basis() == Basis.NO_SUPPORTED_API
        || count(report, Jar::callsUnsafe) == 0) {
      return null;
    }
    String more = flags.size() == 1 ? "" : " and " + Words.count(flags.size() - 1, "more flag");
    return "Rewritten jars need " + flags.get(0) + more + ".";
  }

  private static List<String> notesOnRun(Assessment report, Run run, NextStep step) {
    List<String> notes = new ArrayList<>();
    long bugs = report.findings.stream().filter(Finding::isProbableBug).count();
    if (bugs > 1) {
      notes.add("The findings list " + Words.count(bugs - 1, "more probable bug") + ".");
    }
    // A report without ids gets one as it is read, however many JVMs it holds.
    if (run.ids().size() > 1 && run.ids().size() < run.jvms()) {
      notes.add("A merged report of 0.2 names no runs, so any that were also given count twice.");
    }
    if (run.has(Run.Trait.DENY_OVERRIDDEN)) {
      notes.add("You asked for deny, and the agent overrode it. With strict=true it refuses.");
    }
    String permit = report.permit();
    if (permit != null && !String.valueOf(step.options()).endsWith(permit)) {
      notes.add("So far, strict=true needs " + Permit.pasteable(permit));
    }
    if (!run.has(Run.Trait.NATIVE_ACCESS) && report.flags().contains(Assessment.NATIVE_ACCESS)) {
      notes.add("For native memory, strict=true also needs " + Assessment.NATIVE_ACCESS);
    }
    finalFields(report, run).ifPresent(notes::add);
    if (has(
        report,
        found -> found.at().className().equals(Call.UNSEEN_CALLER) && found.permit() != null)) {
      notes.add("Some callers were not seen, so the permit= names their cause for every class.");
    }
    for (Jar jar : report.jars) {
      LibraryAdvice advice = LibraryAdvice.find(jar.input(), run.setup().newestJdk());
      if (advice != null && advice.fromJdk() > 0) {
        notes.add(
            jar.name()
                + " turns its own use of Unsafe off on this JDK. If the program failed: "
                + advice.action());
      }
    }
    if (!run.unusedPermit().isEmpty()) {
      // An entry that looks unused would be dropped, though a call that went unseen may need it.
      boolean sawAll = run.has(Run.Trait.SEES_INDIRECT_CALLS);
      notes.add(
          (sawAll
                  ? "Never used, of the permit= that was given: "
                  : "This run could not tell whether permit= still needs ")
              + String.join(":", run.unusedPermit()));
    }
    List<String> patterns = run.folded().patterns();
    if (!patterns.isEmpty()) {
      notes.add(
          "To bound the agent's memory, %s are folded into %s%s, for which any permit is as wide."
              .formatted(
                  run.folded().classes() > 1
                      ? Words.count(run.folded().classes(), "class")
                      : "further classes",
                  patterns.stream().limit(MOST_PATTERNS).collect(joining(", ")),
                  patterns.size() > MOST_PATTERNS
                      ? " and " + Words.count(patterns.size() - MOST_PATTERNS, "more name")
                      : ""));
    }
    return notes;
  }

  /** A write to a field in a closed package names the flag that opens it, in its cause's text. */
  private static Optional<String> finalFields(Assessment report, Run run) {
    List<Call> writes =
        run.calls().stream()
            .filter(call -> call.causeCode().equals(Causes.FINAL_FIELD_FROM_26))
            .toList();
    if (writes.isEmpty()) {
      return Optional.empty();
    }
    String opens =
        writes.stream()
            .flatMap(call -> OPENS.matcher(requireNonNull(call.cause()).text()).results())
            .map(flag -> " " + Shell.quoted(flag.group()))
            .distinct()
            .sorted()
            .collect(joining());
    return Optional.of(
        jars(
                report,
                jar -> jar.has(found -> found.reason().code().equals(Causes.FINAL_FIELD_FROM_26)))
            + " wrote to final fields. From JDK 26 on, and not before, strict=true needs"
            + " --enable-final-field-mutation=ALL-UNNAMED"
            + opens);
  }

  private static NextStep stepAfterRun(Assessment report, Run run) {
    String permit = report.permit();
    String strict = "strict=true" + (permit == null ? "" : ",permit=" + permit);
    if (has(report, Finding::isProbableBug)) {
      return new NextStep(
          "No permit makes that safe. Upgrade or configure the library, and run again:", REPORT);
    }
    if (has(
        report,
        found ->
            found.kind() == Finding.Category.CALL && found.needsFix() && found.permit() == null)) {
      return new NextStep(
          "Drop strict=true, so that the agent lets the refused calls through:", "");
    }
    if (!run.has(Run.Trait.LINK)) {
      return new NextStep("Run with link=true and a report:", "link=true," + REPORT);
    }
    if (!run.has(Run.Trait.SEES_INDIRECT_CALLS)
        || report.state() == State.NEEDS_A_RUN
        || has(report, found -> found.state() == State.NEEDS_A_RUN)) {
      return new NextStep(
          "Run with strict=true and a report, which shows the rest:", REPORT + "," + strict);
    }
    if (permit != null && report.state() == State.NEEDS_A_FIX) {
      return new NextStep("Fix what you can, or permit just what ran:", strict);
    }
    return new NextStep(
        run.has(Run.Trait.STRICT) ? "Keep these flags:" : "Turn on strict=true:", strict);
  }

  private static String caveatOnRun(Assessment report, Run run) {

    if (!run.has(Run.Trait.LINK)) {
      long unseen = report.sites.stream().filter(AssessedSite::isLeftOnUnsafe).count();
      return "Not seen with link=false: calls by reflection, and those at "
          + Words.count(unseen, "kept site")
          + ".";
    }
    if (run.calls().stream().anyMatch(call -> call.end() == Call.End.REFUSED)) {
      return "A refusal may have hidden later calls. Run again with this command.";
    }
    return "This covers only what "
        + (run.jvms() == 1 ? "the JVM" : Words.count(run.jvms(), "JVM"))
        + " did"
        + (run.has(Run.Trait.UNFINISHED) ? " so far, and was written before the end." : ".")
        + (run.setup().hasOldJdk() ? " On a later JDK, libraries may take other paths." : "")
        + (run.has(Run.Trait.SEES_INDIRECT_CALLS) ? "" : " Calls by reflection went unseen.")
        + (run.unwatched().isEmpty()
            ? ""
            : " Late callers of the busiest methods by reflection went unseen.");
  }

  private static String command(Assessment report, @Nullable String agentOptions) {
    if (agentOptions == null) {
      return "java " + DENY + " ...";
    }
    List<String> words =
        new ArrayList<>(
            List.of("java", AGENT + (agentOptions.isEmpty() ? "" : "=" + agentOptions)));
    // The agent opens packages, and refuses calls, by itself. So it needs no other flag.
    if (report.flags().contains(Assessment.NATIVE_ACCESS)) {
      words.add(Assessment.NATIVE_ACCESS);
    }
    return Shell.command(words) + " ...";
  }

  private static boolean has(Assessment report, Predicate<Finding> test) {
    return report.findings.stream().anyMatch(test);
  }

  private static long count(Assessment report, Predicate<Jar> test) {
    return report.jars.stream()
        .filter(jar -> !jar.origin().equals(OriginNames.UNSEEN))
        .filter(test)
        .count();
  }

  private static String jars(Assessment report, Predicate<Jar> test) {
    return Words.count(count(report, test), "jar");
  }
}
