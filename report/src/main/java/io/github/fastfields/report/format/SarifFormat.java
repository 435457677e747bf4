package io.github.fastfields.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fastfields.report.assess.AssessedSite;
import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.assess.Jar;
import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.io.Writer;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** SARIF 2.1.0: a result per site and per finding. Only what will not survive is an error. */
final class SarifFormat {
  private static final String SCHEMA =
      "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json";

  private final Map<String, String> rules = new TreeMap<>();
  private final List<Supplier<Object>> results = new ArrayList<>();

  private SarifFormat(Assessment report) {
    for (Jar jar : report.jars) {
      for (AssessedSite at : jar.sites()) {
        String rule = at.site().rule().label();
        rules.putIfAbsent(
            rule,
            at.isUnsafe()
                ? "A call to a method of sun.misc.Unsafe that deny refuses."
                : "Code that the " + rule + " rule of fastfields applies to.");
        results.add(() -> result(at).with("properties", JsonFormat.site(jar, at, report.run)));
      }
      Set<Finding> ofSites =
          jar.sites().stream().map(AssessedSite::finding).collect(Collectors.toSet());
      for (Finding finding : jar.findings()) {
        if (!ofSites.contains(finding) && finding.kind() != Finding.Kind.FAILURE) {
          rules.putIfAbsent(finding.reason().code(), finding.reason().text());
          results.add(() -> result(finding));
        }
      }
    }
  }

  static void write(Assessment report, Writer out) throws IOException {
    SarifFormat sarif = new SarifFormat(report);
    Json driver =
        new Json()
            .with("name", "fastfields")
            .withEach("rules", sarif.rules.entrySet(), SarifFormat::rule);
    Json invocation =
        new Json()
            .with("executionSuccessful", true)
            .withEach("toolExecutionNotifications", report.failures, SarifFormat::notification);
    Json properties =
        new Json()
            .with("verdict", report.verdict().code)
            .with("flags", report.flags())
            .withEach("inputs", report.jars, JsonFormat::input)
            .with("run", report.run == null ? null : JsonFormat.run(report.run));
    Json run =
        new Json()
            .with("tool", new Json().with("driver", driver))
            .with("invocations", List.of(invocation))
            .withEach("results", sarif.results, Supplier::get)
            .with("properties", properties);
    new Json()
        .with("$schema", SCHEMA)
        .with("version", "2.1.0")
        .with("runs", List.of(run))
        .writeDocument(out);
  }

  private static Json rule(Map.Entry<String, String> rule) {
    return new Json().with("id", rule.getKey()).with("shortDescription", message(rule.getValue()));
  }

  private static Json result(AssessedSite at) {
    Site site = at.site();
    Decision decision = site.decision();
    Reason reason = at.reason();
    String text =
        decision.before()
            + (decision.after() == null ? " is kept." : " becomes " + decision.after() + ".")
            + (reason == null ? "" : " " + reason.text() + " " + reason.remedy());
    Json location = location(site.className(), site.method(), site.sourceFile(), site.line());
    return result(site.rule().label(), at.survivesDeny() ? "note" : "error", text, location);
  }

  private static Json result(Finding finding) {
    Reason reason = finding.reason();
    String text = finding.describe() + ". " + reason.text() + " " + reason.remedy();
    Json location =
        location(finding.className(), finding.method(), finding.sourceFile(), finding.line());
    return result(reason.code(), "error", text, location)
        .with("properties", new Json().with("origin", finding.origin()));
  }

  private static Json result(String rule, String level, String text, Json location) {
    return new Json()
        .with("ruleId", rule)
        .with("level", level)
        .with("message", message(text))
        .with("locations", List.of(location));
  }

  private static Json notification(Failure failure) {
    return new Json()
        .with("level", "warning")
        .with("message", message(failure.cause() + " " + failure.remedy()))
        .with("locations", List.of(location(failure.className(), "", null, 0)))
        .with("properties", JsonFormat.failure(failure));
  }

  /** Square brackets would start a link, and braces a placeholder (sections 3.11.5 and 3.11.6). */
  private static Json message(String text) {
    String literal = text.replaceAll("[\\\\\\[\\]]", "\\\\$0").replaceAll("[{}]", "$0$0");
    return new Json().with("text", literal);
  }

  /** The file's path is relative to a source root, which a class file does not name. */
  private static Json location(
      String className, String method, @Nullable String sourceFile, int line) {
    int dot = className.lastIndexOf('.');
    String file = sourceFile == null ? className.substring(dot + 1) + ".class" : sourceFile;
    StringBuilder uri = new StringBuilder();
    for (String folder : className.substring(0, dot + 1).split("\\.", -1)) {
      uri.append(folder.isEmpty() ? "" : encode(folder) + "/");
    }
    Json physical =
        new Json()
            .with(
                "artifactLocation",
                new Json().with("uri", uri + encode(OriginNames.fileName(file))))
            .with("region", line > 0 ? new Json().with("startLine", line) : null);
    Json logical =
        new Json()
            .with("fullyQualifiedName", Finding.place(className, method, null, 0))
            .with("kind", method.isEmpty() ? "type" : "function");
    return new Json().with("physicalLocation", physical).with("logicalLocations", List.of(logical));
  }

  private static String encode(String segment) {
    return URLEncoder.encode(segment, UTF_8).replace("+", "%20");
  }
}
