package io.github.fastfields.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fastfields.report.assess.AssessedSite;
import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.CodeLocation;
import io.github.fastfields.report.assess.Conclusion;
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.assess.Jar;
import io.github.fastfields.report.assess.Permit;
import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.util.ArrayList;
import java.util.HashMap;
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
    Conclusion conclusion = Conclusion.on(report);
    Map<Site, Finding> atSite = new HashMap<>();
    List<Finding> others = new ArrayList<>();
    for (Finding finding : report.findings) {
      Site site = finding.at().site();
      // A site's second finding gets a row of its own.
      if (site == null || atSite.putIfAbsent(site, finding) != null) {
        others.add(finding);
      }
    }
    return new Json()
        .with("standing", report.standing().code())
        .with("headline", conclusion.headline())
        .with("ways", conclusion.otherWays())
        .with("totals", Summary.totals(report))
        .with("next", conclusion.next())
        .with("command", conclusion.command())
        .with("caveat", conclusion.caveat())
        .with("source", report.run == null ? "From class files" : TextFormat.describe(report.run))
        .withEach("jars", report.jarsByUrgency(), HtmlFormat::jar)
        .withEach("statuses", List.of(Finding.Status.values()), status -> status.label)
        .withEach("failures", report.failures, JsonFormat::failure)
        .with("run", report.run == null ? null : JsonFormat.run(report.run))
        .withEach("others", others, found -> row(found.at(), null, found, report.jvms()))
        .withEach(
            "sites",
            report.sites,
            at -> row(CodeLocation.of(at.site()), at, atSite.get(at.site()), report.jvms()))
        // Last, because writing the rows fills it.
        .with("strings", strings.keySet());
  }

  private static Json jar(Jar jar) {
    return JsonFormat.input(jar)
        .with("name", jar.name())
        .with("label", jar.standing().label)
        .with("isFile", OriginNames.isFile(jar.origin()))
        .with("inTheWay", jar.findings().stream().filter(Finding::isInTheWay).count());
  }

  /** A site, a finding or both, in the order of {@code COLUMNS} in rows.js. */
  private List<Integer> row(
      CodeLocation at, @Nullable AssessedSite site, @Nullable Finding finding, int jvms) {
    Decision decision = site == null ? null : site.site().decision();
    Reason reason = finding != null ? finding.reason() : site == null ? null : site.reason();
    return Stream.of(
            at.origin(),
            at.className(),
            at.method(),
            at.sourceFile(),
            at.line() > 0 ? String.valueOf(at.line()) : null,
            site == null ? null : site.site().rule().label(),
            decision == null ? null : decision.outcome().label(),
            at.operation(),
            decision == null ? null : decision.field(),
            decision == null ? null : decision.before(),
            decision == null ? null : decision.after(),
            reason == null ? null : reason.text(),
            reason == null ? null : reason.remedy(),
            site == null ? null : String.join(", ", site.met()),
            site != null && site.overflowed() ? "overflowed" : null,
            finding == null ? null : finding.status().label,
            finding == null ? null : finding.describeReach(jvms),
            finding == null || finding.permit() == null ? null : Permit.pasteable(finding.permit()))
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
