package io.github.fastfields.report.format;

import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.CodeLocation;
import io.github.fastfields.report.assess.Conclusion;
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.assess.Permit;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** SARIF 2.1.0: a result for each finding, and a rule for each reason. */
final class SarifFormat {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  /** GitHub shows no more, and rejects a file with five times as many. */
  private static final int MOST_RESULTS = 5000;

  private final Assessment report;
  private final SourcePaths sources;

  private SarifFormat(Assessment report, SourcePaths sources) {
    this.report = report;
    this.sources = sources;
  }

  static void write(Assessment report, List<Path> sourceRoots, Writer out) throws IOException {
    Json run = new SarifFormat(report, new SourcePaths(sourceRoots)).run();
    new Json()
        .with("$schema", SCHEMA)
        .with("version", "2.1.0")
        .with("runs", List.of(run))
        .writeDocument(out);
  }

  private Json run() {
    List<Finding> shown =
        report.findings.stream()
            .sorted(Comparator.comparing(Finding::status))
            .limit(MOST_RESULTS)
            .toList();
    Map<String, Reason> rules = new TreeMap<>();
    shown.forEach(finding -> rules.putIfAbsent(finding.reason().code(), ruleOf(finding)));
    Json driver =
        new Json().with("name", "fastfields").withEach("rules", rules.values(), SarifFormat::rule);
    List<Json> notes = new ArrayList<>();
    report.failures.stream()
        .limit(MOST_RESULTS)
        .forEach(failure -> notes.add(notification(failure)));
    if (shown.size() < report.findings.size()) {
      String left = Words.count(report.findings.size() - shown.size(), "more finding");
      notes.add(warning(left + " are left out. A JSON or HTML report lists all."));
    }
    Json invocation =
        new Json().with("executionSuccessful", true).with("toolExecutionNotifications", notes);
    Conclusion conclusion = Conclusion.on(report);
    Json properties =
        new Json()
            .with("verdict", report.verdict().code)
            .with("standing", report.standing().code())
            .with("headline", conclusion.headline())
            .with("command", conclusion.command())
            .with("permit", report.permit())
            .with("flags", report.flags())
            .withEach("inputs", report.jars, JsonFormat::input)
            .with("run", report.run == null ? null : JsonFormat.run(report.run));
    return new Json()
        .with("tool", new Json().with("driver", driver))
        .with("invocations", List.of(invocation))
        .withEach("results", shown, this::result)
        .with("properties", properties);
  }

  /** Each failure has a cause of its own, which would be wrong for the others. */
  private static Reason ruleOf(Finding finding) {
    return finding.kind() == Finding.Category.FAILURE
        ? new Reason(
            Finding.UNREADABLE,
            "A class or file was not read, so it may hide a call to Unsafe.",
            "Follow the remedy in the result's message.")
        : finding.reason();
  }

  private static Json rule(Reason reason) {
    String title = "Use of sun.misc.Unsafe: " + reason.code().replace('-', ' ');
    return new Json()
        .with("id", reason.code())
        .with("shortDescription", message(title))
        .with("fullDescription", message(reason.text()))
        .with("help", message(reason.text() + " " + reason.remedy()));
  }

  private Json result(Finding finding) {
    Reason reason = finding.reason();
    String reach = finding.describeReach(report.jvms());
    String text =
        finding.at().describe()
            + " ("
            + finding.status().label
            + (reach == null ? "" : ": " + reach)
            + "). "
            + reason.text()
            + " "
            + reason.remedy()
            + (finding.permit() == null
                ? ""
                : " To allow it, use " + Permit.pasteable(finding.permit()));
    String level =
        switch (finding.status()) {
          case IN_THE_WAY -> "error";
          case UNDECIDED -> "warning";
          case PERMITTED, PRESENT, NOTED -> "note";
        };
    return new Json()
        .with("ruleId", reason.code())
        .with("level", level)
        .with("message", message(text))
        .with("locations", List.of(location(finding.at())))
        .with("properties", JsonFormat.finding(finding));
  }

  private static Json notification(Failure failure) {
    return warning(failure.className() + ": " + failure.cause() + " " + failure.remedy())
        .with("properties", JsonFormat.failure(failure));
  }

  private static Json warning(String text) {
    return new Json().with("level", "warning").with("message", message(text));
  }

  /** Square brackets would start a link, and braces a placeholder (sections 3.11.5 and 3.11.6). */
  private static Json message(String text) {
    String literal = text.replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0");
    return new Json().with("text", literal);
  }

  /** GitHub wants a region, so a finding in a whole class is on its first line. */
  private Json location(CodeLocation at) {
    Json physical =
        new Json()
            .with("artifactLocation", new Json().with("uri", sources.uriOf(at)))
            .with("region", new Json().with("startLine", Math.max(at.line(), 1)));
    Json logical =
        new Json()
            .with("fullyQualifiedName", at.member())
            .with("kind", at.method().isEmpty() ? "type" : "function");
    return new Json().with("physicalLocation", physical).with("logicalLocations", List.of(logical));
  }
}
