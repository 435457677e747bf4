package io.github.fastfields.report.format;

import io.github.fastfields.report.assess.AssessedSite;
import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.CodeLocation;
import io.github.fastfields.report.assess.Conclusion;
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.assess.Jar;
import io.github.fastfields.report.assess.LibraryAdvice;
import io.github.fastfields.report.assess.Permit;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The whole report as plain text, for reading, {@code grep} and {@code diff}. */
public final class TextFormat {
  private final List<String> lines = new ArrayList<>();

  private TextFormat() {}

  static void write(Assessment report, Writer out) throws IOException {
    TextFormat text = new TextFormat();
    Conclusion conclusion = Conclusion.on(report);
    text.lines.addAll(Summary.answers(conclusion));
    text.lines.addAll(JarTable.lines(report, Integer.MAX_VALUE, Integer.MAX_VALUE));
    text.lines.addAll(Summary.nextStep(conclusion));
    if (!report.inTheWay().isEmpty()) {
      text.heading("What to do");
      report.jarsInTheWay().forEach(jar -> text.lines.add(jar.name() + ": " + jar.action()));
    }
    for (Finding.Status status : Finding.Status.values()) {
      List<Finding> alike =
          report.findings.stream().filter(found -> found.status() == status).toList();
      if (!alike.isEmpty()) {
        text.heading("Findings: " + status.label);
        text.lines.addAll(findings(alike, report.jvms()));
      }
    }
    if (report.run != null) {
      text.run(report.run);
    }
    text.failures(report.failures);
    report.jars.forEach(text::jar);
    out.write(Words.joinLines(text.lines));
  }

  /** Findings in their order, under their origins. */
  public static List<String> findings(List<Finding> findings, int jvms) {
    TextFormat text = new TextFormat();
    String origin = null;
    for (Finding finding : findings) {
      if (!finding.at().origin().equals(origin)) {
        origin = finding.at().origin();
        text.lines.add(origin);
      }
      text.lines.add("  " + finding.at().describe());
      text.detail("reached", finding.describeReach(jvms));
      text.reason(finding.reason());
      text.detail("permit", finding.permit() == null ? null : Permit.pasteable(finding.permit()));
    }
    return text.lines;
  }

  private void run(Run run) {
    heading(run.jvms() == 1 ? "This run" : "These runs");
    lines.add(describe(run));
    for (Run.LastResort use : run.lastResorts()) {
      lines.add("  last resort: " + CodeLocation.of(use).describe());
      detail("subject", use.subject());
      detail(
          "calls",
          Words.number(use.count())
              + (use.refused() ? ", refused" : use.permitted() ? ", permitted" : ""));
      detail("cause", use.text() + " [" + use.cause() + "]");
    }
    if (!run.unwatched().isEmpty()) {
      lines.add("  no longer watched by the safety net: " + String.join(", ", run.unwatched()));
    }
  }

  static String describe(Run run) {
    return String.join(
        ", ",
        (run.jvms() == 1 ? "" : Words.count(run.jvms(), "JVM") + ", ") + "JDK " + run.jdk(),
        "Unsafe memory access: " + run.unsafeMemoryAccess(),
        "strict=" + run.strict(),
        "link=" + run.link(),
        "safety net " + (run.safetyNet() ? "on" : "off"),
        "native access " + (run.nativeAccessEnabled() ? "enabled" : "not enabled"));
  }

  private void failures(List<Failure> failures) {
    if (!failures.isEmpty()) {
      heading("Classes and files that failed and are unchanged");
    }
    for (Failure failure : failures) {
      lines.add("  " + failure.className());
      detail("origin", failure.origin());
      detail("cause", failure.cause());
      detail("remedy", failure.remedy());
    }
  }

  private void jar(Jar jar) {
    heading(jar.origin() + (jar.coordinates() == null ? "" : " (" + jar.coordinates() + ")"));
    lines.add("verdict: " + jar.standing().label);
    if (jar.action() != null) {
      lines.add("action: " + jar.action());
    }
    LibraryAdvice advice = jar.advice();
    if (advice != null) {
      lines.add("source: " + advice.source());
    }
    jar.flags().forEach(flag -> lines.add("flag: " + flag));
    jar.sites().forEach(this::site);
  }

  private void site(AssessedSite at) {
    Decision decision = at.site().decision();
    lines.add(
        "  "
            + CodeLocation.of(at.site()).place()
            + ": "
            + at.site().rule().label()
            + " "
            + decision.outcome().label());
    detail("field", decision.field());
    detail("before", decision.before());
    detail("after", decision.after());
    if (!at.met().isEmpty() || at.overflowed()) {
      detail("met", String.join(", ", at.met()) + (at.overflowed() ? " (overflowed)" : ""));
    }
    reason(at.reason());
  }

  private void reason(@Nullable Reason reason) {
    if (reason != null) {
      detail("reason", reason.text() + " [" + reason.code() + "]");
      detail("remedy", reason.remedy());
    }
  }

  private void detail(String label, @Nullable String value) {
    if (value != null) {
      lines.add("    " + label + ":" + " ".repeat(8 - label.length()) + value);
    }
  }

  private void heading(String title) {
    lines.addAll(List.of("", "== " + title));
  }
}
