package io.github.fastfields.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fastfields.report.assess.AssessedSite;
import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.Conclusion;
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.assess.Jar;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page with its style, script and data inside. Names reach the script as JSON and leave it as
 * text nodes, so none is ever parsed as markup.
 */
final class HtmlFormat {
  private static final Pattern SLOT = Pattern.compile("\\{\\{([a-z.]+)}}");

  /** Sites repeat most of their text, so a row holds positions in this table. */
  private final Map<String, Integer> strings = new LinkedHashMap<>();

  private HtmlFormat() {}

  static void write(Assessment report, Writer out) throws IOException {
    String page = resource("page.html");
    int written = 0;
    for (Matcher slot = SLOT.matcher(page); slot.find(); written = slot.end()) {
      out.write(page, written, slot.start() - written);
      switch (slot.group(1)) {
        case "data" -> new HtmlFormat().data(report).writeInsideHtml(out);
        case "summary" ->
            out.write(Summary.screen(report).replace("&", "&amp;").replace("<", "&lt;"));
        default -> out.write(resource(slot.group(1)));
      }
    }
    out.write(page, written, page.length() - written);
  }

  private Json data(Assessment report) {
    Conclusion advice = Conclusion.on(report);
    return new Json()
        .with("verdict", report.verdict().code)
        .with("headline", advice.headline())
        .with("totals", Summary.totals(report))
        .with("next", advice.next())
        .with("command", advice.command())
        .with("caveat", advice.caveat())
        .with("source", report.run == null ? "From class files" : TextFormat.describe(report.run))
        .withEach("jars", report.jarsByUrgency(), HtmlFormat::jar)
        .withEach("findings", report.findings(), HtmlFormat::finding)
        .withEach("failures", report.failures, JsonFormat::failure)
        .with("run", report.run == null ? null : JsonFormat.run(report.run))
        .withEach("sites", report.sites, this::row)
        // Last, because writing the rows fills it.
        .with("strings", strings.keySet());
  }

  private static Json jar(Jar jar) {
    return JsonFormat.input(jar)
        .with("name", jar.name())
        .with("label", jar.verdict().label)
        .with("findings", jar.findings().size());
  }

  private static Json finding(Finding finding) {
    return new Json()
        .with("origin", finding.origin())
        .with("place", finding.describe())
        .with("reason", finding.reason().text())
        .with("remedy", finding.reason().remedy());
  }

  /** In the order of {@code COLUMNS} in sites.js. */
  private List<Integer> row(AssessedSite at) {
    Site site = at.site();
    Decision decision = site.decision();
    Reason reason = at.reason();
    return Stream.of(
            site.origin(),
            site.className(),
            site.method(),
            site.sourceFile(),
            site.line() > 0 ? String.valueOf(site.line()) : null,
            site.rule().label(),
            site.outcome().label(),
            decision.field(),
            decision.before(),
            decision.after(),
            reason == null ? null : reason.text(),
            reason == null ? null : reason.remedy(),
            String.join(", ", at.met()),
            at.overflowed() ? "overflowed" : null,
            at.survivesDeny() ? null : "in the way")
        .map(this::position)
        .toList();
  }

  private int position(@Nullable String text) {
    return strings.computeIfAbsent(text == null ? "" : text, added -> strings.size());
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = HtmlFormat.class.getResourceAsStream(name)) {
      if (in == null) {
        throw new IOException("the fastfields jar has no " + name);
      }
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
