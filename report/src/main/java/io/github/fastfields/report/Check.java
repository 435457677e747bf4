package io.github.fastfields.report;

import static java.util.stream.Collectors.toSet;

import io.github.fastfields.report.model.AssessedSite;
import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Finding;
import io.github.fastfields.report.model.Jar;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether a build passes: it fails on what needs a fix, unless a baseline has that. */
public final class Check {
  /** For front ends, which know the rules: without that one, every jar would seem clean. */
  public static final String NEEDS_UNSAFE_RULE =
      "without the rule 'unsafe' no verdict about deny is possible; add it to the rules";

  private final Assessment report;
  private final List<Finding> findings;
  private final int accepted;

  private Check(Assessment report, List<Finding> findings, int accepted) {
    this.report = report;
    this.findings = findings;
    this.accepted = accepted;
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
    List<Finding> all = assessment.findings.stream().filter(Finding::needsFix).toList();
    List<Finding> added = baseline == null ? all : Baseline.read(baseline).newAmong(all);
    return new Check(assessment, added, all.size() - added.size());
  }

  /** Whether a site that a scan found will survive {@code deny}. */
  public static boolean passes(Site site) {
    return AssessedSite.scanned(site, false).survivesDeny();
  }

  public boolean passed() {
    return findings.isEmpty();
  }

  /** One line that says whether the check passed, and with how many findings. */
  public String headline() {
    String known =
        accepted == 0
            ? ""
            : " The baseline accepts " + Words.number(accepted) + (passed() ? "." : " more.");
    String finding = accepted == 0 ? "finding" : "new finding";
    return passed()
        ? "Check passed: no " + finding + " needs a fix." + known
        : "Check failed: " + need(findings.size(), finding) + " a fix." + known;
  }

  /** Each finding with its reason and remedy, then the headline. Every line ends in a newline. */
  public String message() {
    List<String> lines = new ArrayList<>(TextFormat.findings(findings, report));
    if (!passed()) {
      lines.add("");
      // A library's own way out, which no finding's remedy knows.
      Set<String> failed = findings.stream().map(found -> found.at().origin()).collect(toSet());
      report.jars.stream()
          .filter(jar -> failed.contains(jar.origin()) && jar.advice() != null)
          .forEach(jar -> lines.add(jar.name() + ": " + jar.action()));
    }
    lines.add(headline());
    long rewritten = report.sites.stream().filter(AssessedSite::needsRewriting).count();
    if (!passed()) {
      lines.add("Apply the remedies, or accept these with a JSON report as the baseline.");
    } else if (rewritten > 0) {
      lines.add(
          "Under deny, use the agent or rewritten jars, for "
              + Words.count(rewritten, "Unsafe site")
              + " that it refuses.");
    }
    // A jar whose findings the baseline accepts may need a run for its other sites.
    List<Jar> unknown = report.jars.stream().filter(Jar::needsRun).toList();
    if (!unknown.isEmpty()) {
      lines.add(
          need(unknown.size(), "jar")
              + " a run with the agent and report=, and may yet fail under deny:");
      unknown.forEach(jar -> lines.add("  " + TextFormat.withPath(jar.name(), jar)));
    }
    return Words.joinLines(lines);
  }

  private static String need(int number, String noun) {
    return Words.count(number, noun) + (number == 1 ? " needs" : " need");
  }
}
