package io.github.fastfields.report;

import io.github.fastfields.report.assess.AssessedSite;
import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.assess.Standing;
import io.github.fastfields.report.format.TextFormat;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a build passes: it fails on what will not survive {@code deny} even with
 * fastfields, and on classes that could not be read, unless a baseline already has them.
 */
public final class Check {
  /** For front ends, which know the rules: without that one, every jar would seem clean. */
  public static final String NEEDS_UNSAFE_RULE =
      "without the rule 'unsafe' no verdict about deny is possible; add it to the rules";

  private final Assessment report;
  private final List<Finding> findings;
  private final int accepted;

  private Check(Assessment report, List<Finding> findings) {
    this.report = report;
    this.findings = findings;
    this.accepted = report.inTheWay().size() - findings.size();
  }

  /**
   * Checks a report.
   *
   * @param baseline an earlier JSON report whose findings are accepted, or null for none
   * @throws IOException with one line that names the cause, if the baseline is missing, malformed
   *     or of a newer format
   */
  public static Check of(Report report, @Nullable Path baseline) throws IOException {
    Assessment assessment = new Assessment(report);
    List<Finding> all = assessment.inTheWay();
    return new Check(assessment, baseline == null ? all : Baseline.read(baseline).newAmong(all));
  }

  /** Whether a site that a scan found will survive {@code deny}. */
  public static boolean passes(Site site) {
    return new AssessedSite(site, false, List.of(), false, List.of(), false).survivesDeny();
  }

  public boolean passed() {
    return findings.isEmpty();
  }

  /** One line that says whether the check passed, and with how many findings. */
  public String headline() {
    String known = accepted == 0 ? "" : " The baseline accepts " + Words.number(accepted);
    if (passed()) {
      return accepted == 0
          ? "Check passed: nothing was found in the way of deny."
          : "Check passed: nothing new was found in the way of deny." + known + ".";
    }
    return "Check failed: "
        + Words.count(findings.size(), accepted == 0 ? "finding" : "new finding")
        + " in the way of deny."
        + (accepted == 0 ? "" : known + " more.");
  }

  /** The way out that each failing library offers, which no finding's remedy knows. */
  private List<String> actions() {
    Set<String> failed =
        findings.stream().map(found -> found.at().origin()).collect(Collectors.toSet());
    return report.jarsInTheWay().stream()
        .filter(jar -> failed.contains(jar.origin()) && jar.advice() != null)
        .map(jar -> jar.name() + ": " + jar.action())
        .toList();
  }

  /** Each finding with its reason and remedy, then the headline. Every line ends in a newline. */
  public String message() {
    List<String> lines = new ArrayList<>(TextFormat.findings(findings, report.jvms()));
    if (!passed()) {
      lines.add("");
      lines.addAll(actions());
    }
    lines.add(headline());
    long served = report.sites.stream().filter(AssessedSite::isServed).count();
    if (!passed()) {
      lines.add("Apply the remedies, or accept these with a JSON report as the baseline.");
    } else if (served > 0) {
      lines.add(
          "Under deny, use the agent or rewritten jars: they serve "
              + Words.count(served, "Unsafe site")
              + ".");
      long undecided =
          report.jars.stream().filter(jar -> jar.standing() == Standing.UNDECIDED).count();
      if (undecided > 0) {
        lines.add(
            "For "
                + Words.count(undecided, "jar")
                + ", only a run can decide whether supported API serves every access.");
      }
    }
    return Words.joinLines(lines);
  }
}
