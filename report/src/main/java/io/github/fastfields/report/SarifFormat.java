package io.github.fastfields.report;

import static io.github.fastfields.report.JsonFormat.object;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.report.model.Finding;
import io.github.fastfields.report.model.Jar;
import io.github.fastfields.report.text.Permit;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/** SARIF 2.1.0: a result for each finding, and a rule for each reason. */
final class SarifFormat {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  /** GitHub shows no more, and rejects a file with five times as many. */
  private static final int MOST_RESULTS = 5000;

  private final Assessment report;
  private final SourcePaths sources;
  private final Map<String, Jar> jars = new HashMap<>();
  private final Map<Long, Integer> occurrences = new HashMap<>();

  private SarifFormat(Assessment report, SourcePaths sources) {
    this.report = report;
    this.sources = sources;
    report.jars.forEach(jar -> jars.put(jar.origin(), jar));
  }

  static void write(Assessment report, List<Path> sourceRoots, Writer out) throws IOException {
    Object run = new SarifFormat(report, new SourcePaths(sourceRoots)).run();
    JsonFormat.writeDocument(
        object("$schema", SCHEMA, "version", "2.1.0", "runs", List.of(run)), out);
  }

  private Object run() throws IOException {
    List<Finding> shown =
        report.findings.stream().sorted(comparing(Finding::state)).limit(MOST_RESULTS).toList();
    Map<String, Object> rules = new TreeMap<>();
    shown.forEach(
        finding -> rules.computeIfAbsent(finding.reason().code(), code -> ruleOf(finding)));
    Object driver =
        object(
            "name",
            "fastfields",
            "version",
            Format.resource("version.txt").strip(),
            "rules",
            rules.values());
    List<Object> notes = new ArrayList<>();
    for (Failure failure :
        report.failures.subList(0, Math.min(report.failures.size(), MOST_RESULTS))) {
      notes.add(
          warning(
              failure.className() + ": " + failure.cause() + " " + failure.remedy(),
              JsonFormat.failure(failure)));
    }
    if (shown.size() < report.findings.size()) {
      String left = Words.count(report.findings.size() - shown.size(), "more finding");
      notes.add(warning(left + " are left out. A JSON or HTML report lists all.", null));
    }
    return object(
        "tool", object("driver", driver),
        "invocations",
            List.of(object("executionSuccessful", true, "toolExecutionNotifications", notes)),
        "results", shown.stream().map(this::result).toList(),
        "properties", JsonFormat.overview(report));
  }

  private static Object ruleOf(Finding finding) {
    // Each failure has a cause of its own, which would be wrong for the others.
    Reason reason =
        finding.kind() == Finding.Category.FAILURE
            ? new Reason(
                Finding.UNREADABLE,
                "A class or file was not read, so it may hide a call to Unsafe.",
                "Follow the remedy in the result's message.")
            : finding.reason();
    return object(
        "id", reason.code(),
        "shortDescription", message("Use of sun.misc.Unsafe: " + reason.code().replace('-', ' ')),
        "fullDescription", message(reason.text()),
        "help", message(reason.text() + " " + reason.remedy()));
  }

  private Object result(Finding finding) {
    Reason reason = finding.reason();
    String reach = finding.describeReach(report.jvms());
    String path = requireNonNull(jars.get(finding.at().origin())).path();
    String text =
        finding.at().describe()
            + " ("
            + finding.state().label()
            + (reach == null ? "" : ": " + reach)
            + "). "
            + reason.text()
            + " "
            + reason.remedy()
            + (path == null ? "" : " It comes by " + path + ".")
            + (finding.permit() == null
                ? ""
                : " To allow it, use " + Permit.pasteable(finding.permit()));
    String level =
        switch (finding.state()) {
          case NEEDS_A_FIX -> "error";
          case NEEDS_A_RUN -> "warning";
          case PERMITTED, OK -> "note";
        };
    return object(
        "ruleId",
        reason.code(),
        "level",
        level,
        "message",
        message(text),
        "locations",
        List.of(location(finding.at())),
        "partialFingerprints",
        object("primaryLocationLineHash", fingerprint(finding)),
        "properties",
        JsonFormat.finding(finding));
  }

  /**
   * GitHub tracks a result by this one fingerprint. As in a baseline, lines and jars play no part.
   */
  private String fingerprint(Finding finding) {
    CRC32 hash = new CRC32();
    hash.update((Baseline.keyOf(finding) + finding.reason().code()).getBytes(UTF_8));
    return Long.toHexString(hash.getValue())
        + ":"
        + occurrences.merge(hash.getValue(), 1, Integer::sum);
  }

  private static Object warning(String text, @Nullable Object properties) {
    return object("level", "warning", "message", message(text), "properties", properties);
  }

  /** Square brackets would start a link, and braces a placeholder (sections 3.11.5 and 3.11.6). */
  private static Object message(String text) {
    return object("text", text.replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0"));
  }

  /** GitHub wants a region, so a finding in a whole class is on its first line. */
  private Object location(CodeLocation at) {
    Object physical =
        object(
            "artifactLocation",
            object("uri", sources.uriOf(at)),
            "region",
            object("startLine", Math.max(at.line(), 1)));
    Object logical =
        object(
            "fullyQualifiedName", at.member(), "kind", at.method().isEmpty() ? "type" : "function");
    return object("physicalLocation", physical, "logicalLocations", List.of(logical));
  }
}
