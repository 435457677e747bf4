package io.github.fastfields.report;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.github.fastfields.report.model.AssessedSite;
import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Basis;
import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.report.model.Conclusion;
import io.github.fastfields.report.model.Finding;
import io.github.fastfields.report.model.Jar;
import io.github.fastfields.report.model.LibraryAdvice;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.model.State;
import io.github.fastfields.report.text.Permit;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The whole report as plain text, for reading, {@code grep} and {@code diff}. */
final class TextFormat {
  static final String TITLE = "fastfields report";

  private final List<String> lines = new ArrayList<>();

  private TextFormat() {}

  static void write(Assessment report, Writer out) throws IOException {
    TextFormat text = new TextFormat();
    Conclusion conclusion = Conclusion.on(report);
    text.lines.addAll(List.of(TITLE, ""));
    text.lines.addAll(Summary.answers(conclusion));
    text.lines.addAll(JarTable.lines(report.jars, Integer.MAX_VALUE, Integer.MAX_VALUE));
    text.lines.addAll(Summary.nextStep(conclusion));
    text.section(
        "To fix",
        report.jarsThat(State.NEEDS_A_FIX).stream()
            .map(jar -> withPath(jar.name(), jar) + ": " + jar.action())
            .toList());
    for (State state : State.values()) {
      List<Finding> alike =
          report.findings.stream().filter(found -> found.state() == state).toList();
      text.section("Findings: " + state.label(), findings(alike, report));
    }
    if (report.run != null) {
      text.run(report.run, report.lastResorts());
    }
    text.failures(report.failures);
    report.jars.stream().sorted(comparing(Jar::origin)).forEach(text::jar);
    out.write(Words.joinLines(text.lines));
  }

  /** Findings in their order, under their origins. Probable bugs come first. */
  static List<String> findings(List<Finding> findings, Assessment report) {
    Map<String, String> headings = new HashMap<>();
    report.jars.forEach(jar -> headings.put(jar.origin(), withPath(jar.origin(), jar)));
    TextFormat text = new TextFormat();
    String origin = null;
    for (Finding finding :
        findings.stream().sorted(comparing(found -> !found.isProbableBug())).toList()) {
      if (!finding.at().origin().equals(origin)) {
        origin = finding.at().origin();
        text.lines.add(headings.getOrDefault(origin, origin));
      }
      text.lines.add("  " + finding.at().describe());
      text.detail("reached", reach(finding, report));
      text.reason(finding.reason());
      text.detail("permit", finding.permit() == null ? null : Permit.pasteable(finding.permit()));
    }
    return text.lines;
  }

  static String withPath(String name, Jar jar) {
    return jar.path() == null ? name : name + " (" + jar.path() + ")";
  }

  static @Nullable String reach(Finding finding, Assessment report) {
    return finding.basis() == Basis.NOT_REACHED
        ? "not reached"
        : finding.describeReach(report.jvms());
  }

  static @Nullable String met(AssessedSite site) {
    String met =
        String.join(", ", site.met())
            + (site.overflowed() ? " (more kinds than its fast path holds)" : "");
    return met.isEmpty() ? null : met;
  }

  /** A last resort as three lines: its place, its calls and its cause. */
  static List<String> describe(Call call) {
    String end = call.end() == Call.End.ON_UNSAFE ? "" : ", " + Words.code(call.end());
    return List.of(
        call.at().describe(),
        Words.count(call.count(), "call")
            + " on "
            + call.subject()
            + end
            + (call.calledFrom() == null ? "" : ", such as from " + call.calledFrom()),
        requireNonNull(call.cause()).text() + " [" + call.causeCode() + "]");
  }

  static String describe(Run run) {
    return String.join(
        ", ",
        (run.jvms() == 1 ? "" : Words.count(run.jvms(), "JVM") + ", ") + "JDK " + run.setup().jdk(),
        "Unsafe memory access: " + run.setup().unsafeMemoryAccess(),
        "strict=" + run.has(Run.Trait.STRICT),
        "link=" + run.has(Run.Trait.LINK),
        "native access " + (run.has(Run.Trait.NATIVE_ACCESS) ? "enabled" : "not enabled"));
  }

  private void run(Run run, List<Call> lastResorts) {
    section(run.jvms() == 1 ? "This run" : "These runs", List.of(describe(run)));
    for (Call call : lastResorts) {
      List<String> parts = describe(call);
      lines.add("  last resort: " + parts.get(0));
      detail("reached", parts.get(1));
      detail("cause", parts.get(2));
    }
    run.unwatched()
        .forEach(
            name -> lines.add("  late calls by reflection went unseen and uncounted: " + name));
    run.folded().patterns().forEach(name -> lines.add("  classes were folded into: " + name));
  }

  private void failures(List<Failure> failures) {
    TextFormat text = new TextFormat();
    for (Failure failure : failures) {
      text.lines.add("  " + failure.className());
      text.detail("origin", failure.origin());
      text.detail("cause", failure.cause());
      text.detail("remedy", failure.remedy());
    }
    section("Classes and files that were not read, or not rewritten in full", text.lines);
  }

  private void jar(Jar jar) {
    String coordinates = jar.input().coordinates();
    section(
        jar.origin() + (coordinates == null ? "" : " (" + coordinates + ")"),
        List.of("state: " + jar.basis().label()));
    LibraryAdvice advice = jar.advice();
    fact("path", jar.path());
    fact("action", jar.action());
    fact("source", advice == null ? null : advice.source());
    jar.flags().forEach(flag -> fact("flag", flag));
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
            + at.outcome());
    detail("field", decision.field());
    detail("before", decision.before());
    detail("after", decision.after());
    detail("met", met(at));
    reason(at.reason());
  }

  private void reason(@Nullable Reason reason) {
    if (reason != null) {
      detail("reason", reason.text() + " [" + reason.code() + "]");
      detail("remedy", reason.remedy());
    }
  }

  private void fact(String label, @Nullable String value) {
    if (value != null) {
      lines.add(label + ": " + value);
    }
  }

  private void detail(String label, @Nullable String value) {
    fact("    " + label, value == null ? null : " ".repeat(7 - label.length()) + value);
  }

  private void section(String title, List<String> content) {
    if (!content.isEmpty()) {
      lines.addAll(List.of("", "== " + title));
      lines.addAll(content);
    }
  }
}
