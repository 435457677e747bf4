package io.github.fastfields.report;

import static io.github.fastfields.report.JsonFormat.object;
import static java.util.Comparator.comparing;

import io.github.fastfields.report.model.AssessedSite;
import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Basis;
import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.report.model.Conclusion;
import io.github.fastfields.report.model.Finding;
import io.github.fastfields.report.model.Jar;
import io.github.fastfields.report.model.LibraryAdvice;
import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.model.State;
import io.github.fastfields.report.text.Permit;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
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

  private final Assessment report;

  /** Sites repeat most of their text, so a row holds positions in this table. */
  private final Map<String, Integer> strings = new LinkedHashMap<>();

  private HtmlFormat(Assessment report) {
    this.report = report;
  }

  static void write(Assessment report, Writer out) throws IOException {
    String page = Format.resource("page/page.html");
    int written = 0;
    for (Matcher slot = SLOT.matcher(page); slot.find(); written = slot.end()) {
      out.write(page, written, slot.start() - written);
      switch (slot.group(1)) {
        case "data" -> JsonFormat.writeInsideHtml(new HtmlFormat(report).data(), out);
        case "summary" ->
            out.write(Summary.screen(report).replace("&", "&amp;").replace("<", "&lt;"));
        default -> out.write(Format.resource("page/" + slot.group(1)));
      }
    }
    out.write(page, written, page.length() - written);
  }

  private Object data() {
    Map<Site, Finding> atSite = new HashMap<>();
    List<List<Integer>> others = new ArrayList<>();
    for (Finding finding : report.findings.stream().sorted(comparing(Finding::state)).toList()) {
      // A site's second finding gets a row of its own.
      if (finding.site() == null || atSite.putIfAbsent(finding.site(), finding) != null) {
        others.add(row(finding.at(), null, finding));
      }
    }
    Run run = report.run;
    String permit = report.permit();
    return object(
        "state", report.state().label(),
        "conclusion", Conclusion.on(report),
        "permit", permit == null ? null : Permit.pasteable(permit),
        "totals", Summary.totals(report),
        "source",
            run == null
                ? "From class files"
                : "From " + Words.count(run.jvms(), "run") + " on JDK " + run.setup().jdk(),
        "setup", run == null ? null : TextFormat.describe(run),
        "jars", report.jars.stream().map(HtmlFormat::jar).toList(),
        "states", Stream.of(State.values()).map(State::label).toList(),
        "failures", report.failures,
        "lastResorts", report.lastResorts().stream().map(TextFormat::describe).toList(),
        "unwatched", run == null ? List.of() : run.unwatched(),
        "folded", run == null ? List.of() : run.folded().patterns(),
        "others", others,
        "sites",
            report.sites.stream()
                .map(at -> row(CodeLocation.of(at.site()), at, atSite.get(at.site())))
                .toList(),
        "strings", strings.keySet());
  }

  private static Object jar(Jar jar) {
    LibraryAdvice advice = jar.advice();
    return object(
        "origin",
        jar.origin(),
        "name",
        jar.name(),
        "coordinates",
        jar.input().coordinates(),
        "path",
        jar.path(),
        "isFile",
        OriginNames.isFile(jar.origin()),
        "state",
        jar.state().label(),
        "label",
        jar.basis().label(),
        "usesUnsafe",
        jar.basis() != Basis.NO_UNSAFE,
        "action",
        jar.action(),
        "actionSource",
        advice == null ? null : advice.source(),
        "flags",
        jar.flags(),
        "counts",
        object("rewritten", jar.rewritten(), "kept", jar.kept(), "other", jar.otherSites()));
  }

  /** A site, a finding or both, in the order of {@code COLUMNS} in rows.js. */
  private List<Integer> row(
      CodeLocation at, @Nullable AssessedSite site, @Nullable Finding finding) {
    Decision decision = site == null ? null : site.site().decision();
    Reason reason = finding != null ? finding.reason() : site == null ? null : site.reason();
    return Stream.of(
            at.origin(),
            at.className(),
            at.method(),
            at.sourceFile(),
            at.line() > 0 ? String.valueOf(at.line()) : null,
            site == null ? null : site.site().rule().label(),
            site == null ? null : site.outcome(),
            at.operation(),
            decision == null ? null : decision.field(),
            decision == null ? null : decision.before(),
            decision == null ? null : decision.after(),
            reason == null ? null : reason.text(),
            reason == null ? null : reason.remedy(),
            site == null ? null : TextFormat.met(site),
            finding == null ? null : finding.state().label(),
            finding == null ? null : TextFormat.reach(finding, report),
            finding == null || finding.permit() == null ? null : Permit.pasteable(finding.permit()))
        .map(text -> strings.computeIfAbsent(text == null ? "" : text, added -> strings.size()))
        .toList();
  }
}
