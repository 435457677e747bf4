package io.github.fastfields.report.format;

import io.github.fastfields.report.assess.AssessedSite;
import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.Conclusion;
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.assess.Jar;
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
    Conclusion advice = Conclusion.on(report);
    text.lines.addAll(List.of(advice.headline(), ""));
    text.lines.addAll(JarTable.lines(report, Integer.MAX_VALUE, Integer.MAX_VALUE));
    text.lines.addAll(Summary.nextStep(advice));
    if (!report.findings().isEmpty()) {
      text.heading("In the way of deny");
      text.lines.addAll(findings(report.findings()));
    }
    if (report.run != null) {
      text.run(report.run);
    }
    text.failures(report.failures);
    report.jars.forEach(text::jar);
    out.write(Words.joinLines(text.lines));
  }

  /** Findings in their order, under their origins. */
  public static List<String> findings(List<Finding> findings) {
    TextFormat text = new TextFormat();
    String origin = null;
    for (Finding finding : findings) {
      if (!finding.origin().equals(origin)) {
        origin = finding.origin();
        text.lines.add(origin);
      }
      text.lines.add("  " + finding.describe());
      text.reason(finding.reason());
    }
    return text.lines;
  }

  private void run(Run run) {
    heading("This run");
    lines.add(describe(run));
    for (Run.LastResort use : run.lastResorts()) {
      String place = Finding.place(use.className(), use.method(), null, use.line());
      lines.add("  last resort: " + place + ": " + use.operation());
      detail("subject", use.subject());
      detail("calls", Words.number(use.count()) + (use.refused() ? ", refused by the JDK" : ""));
      reason(Finding.reasonOf(use));
    }
    for (Run.NetCall call : run.netCalls()) {
      lines.add((run.safetyNet() ? "  safety net: " : "  refused: ") + Finding.of(call).describe());
      detail("origin", call.origin());
      detail("calls", Words.number(call.count()));
    }
    if (!run.unwatched().isEmpty()) {
      lines.add("  no longer watched by the safety net: " + String.join(", ", run.unwatched()));
    }
  }

  static String describe(Run run) {
    return String.join(
        ", ",
        "JDK " + run.jdk(),
        "Unsafe memory access: " + run.unsafeMemoryAccess(),
        "strict=" + run.strict(),
        "safety net " + (run.safetyNet() ? "on" : "off"),
        "native access " + (run.nativeAccessEnabled() ? "enabled" : "not enabled"));
  }

  private void failures(List<Failure> failures) {
    if (!failures.isEmpty()) {
      heading("Classes that failed and are unchanged");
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
    lines.add("verdict: " + jar.verdict().label);
    jar.flags().forEach(flag -> lines.add("flag: " + flag));
    jar.sites().forEach(this::site);
  }

  private void site(AssessedSite at) {
    Decision decision = at.site().decision();
    lines.add(
        "  " + at.place() + ": " + at.site().rule().label() + " " + decision.outcome().label());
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
