package io.github.fastfields.report.format;

import io.github.fastfields.report.assess.AssessedSite;
import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.CodeLocation;
import io.github.fastfields.report.assess.Conclusion;
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.assess.Jar;
import io.github.fastfields.report.assess.LibraryAdvice;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The report for tools and baselines. {@code docs/report.schema.json} describes it. */
public final class JsonFormat {
  public static final int VERSION = 1;

  private JsonFormat() {}

  static void write(Assessment report, Writer out) throws IOException {
    List<Map.Entry<Jar, AssessedSite>> sites =
        report.jars.stream()
            .flatMap(jar -> jar.sites().stream().map(site -> Map.entry(jar, site)))
            .toList();
    List<Finding> notices =
        report.findings.stream().filter(found -> found.kind() == Finding.Category.NOTICE).toList();
    Conclusion conclusion = Conclusion.on(report);
    new Json()
        .with("formatVersion", VERSION)
        .with("verdict", report.verdict().code)
        .with("standing", report.standing().code())
        .with("headline", conclusion.headline())
        .with("command", conclusion.command())
        .with("permit", report.permit())
        .with("flags", report.flags())
        .withEach("findings", report.findings, JsonFormat::finding)
        .withEach("inputs", report.jars, JsonFormat::input)
        .withEach("sites", sites, entry -> site(entry.getKey(), entry.getValue(), report.run))
        .withEach("notices", notices, JsonFormat::notice)
        .withEach("failures", report.failures, JsonFormat::failure)
        .with("run", report.run == null ? null : run(report.run))
        .writeDocument(out);
  }

  static Json input(Jar jar) {
    LibraryAdvice advice = jar.advice();
    Json counts = new Json();
    for (Outcome outcome : Outcome.values()) {
      counts.with(outcome.label(), jar.unsafeSites(outcome));
    }
    return new Json()
        .with("origin", jar.origin())
        .with("coordinates", jar.coordinates())
        .with("verdict", jar.verdict().code)
        .with("standing", jar.standing().code())
        .with("action", jar.action())
        .with("actionSource", advice == null ? null : advice.source())
        .with("flags", jar.flags())
        .with("counts", counts.with("other", jar.otherSites()));
  }

  private static Json site(Jar jar, AssessedSite at, @Nullable Run run) {
    Site site = at.site();
    Decision decision = site.decision();
    Json json =
        new Json()
            .with("origin", site.origin())
            .with("coordinates", jar.coordinates())
            .with("class", site.className())
            .with("method", site.method())
            .with("descriptor", site.descriptor())
            .with("sourceFile", site.sourceFile())
            .with("line", site.line())
            .with("rule", site.rule().label())
            .with("index", site.index())
            .with("outcome", site.outcome().label())
            .with("operation", decision.operation())
            .with("field", decision.field())
            .with("before", decision.before())
            .with("after", decision.after())
            .with("survivesDeny", at.survivesDeny());
    if (at.reached() || (run != null && at.isUnsafe() && site.outcome() == Outcome.LINKED)) {
      json.with("met", at.met()).with("overflowed", at.overflowed()).with("reached", at.reached());
    }
    return withReason(json, at.reason());
  }

  private static Json notice(Finding notice) {
    Json json =
        new Json().with("origin", notice.at().origin()).with("class", notice.at().className());
    return withReason(json, notice.reason());
  }

  static Json finding(Finding finding) {
    CodeLocation at = finding.at();
    Json json =
        new Json()
            .with("kind", Words.code(finding.kind()))
            .with("status", Words.code(finding.status()))
            .with("origin", at.origin())
            .with("class", at.className())
            .with("method", at.method().isEmpty() ? null : at.method())
            .with("sourceFile", at.sourceFile())
            .with("line", at.line())
            .with("operation", at.operation().isEmpty() ? null : at.operation())
            .with("permit", finding.permit());
    Finding.Reach reach = finding.reach();
    if (reach != null) {
      json.with("count", reach.calls())
          .with("jvms", reach.jvms())
          .with("calledFrom", reach.calledFrom());
    }
    return withReason(json, finding.reason());
  }

  private static Json withReason(Json json, @Nullable Reason reason) {
    return reason == null
        ? json
        : json.with("reasonCode", reason.code())
            .with("reason", reason.text())
            .with("remedy", reason.remedy());
  }

  static Json failure(Failure failure) {
    return new Json()
        .with("origin", failure.origin())
        .with("class", failure.className())
        .with("cause", failure.cause())
        .with("remedy", failure.remedy());
  }

  static Json run(Run run) {
    return new Json()
        .with("jdk", run.jdk())
        .with("unsafeMemoryAccess", run.unsafeMemoryAccess())
        .with("strict", run.strict())
        .with("safetyNet", run.safetyNet())
        .with("nativeAccessEnabled", run.nativeAccessEnabled())
        .withEach("lastResorts", run.lastResorts(), JsonFormat::lastResort)
        .withEach("netCalls", run.netCalls(), JsonFormat::netCall)
        .with("unwatched", run.unwatched())
        .with("link", run.link())
        .with("givenPermit", run.permit())
        .with("unusedPermit", run.unusedPermit())
        .with("jvms", run.jvms());
  }

  private static Json lastResort(Run.LastResort use) {
    return new Json()
        .with("class", use.className())
        .with("index", use.index())
        .with("method", use.method())
        .with("line", use.line())
        .with("operation", use.operation())
        .with("subject", use.subject())
        .with("cause", use.cause())
        .with("text", use.text())
        .with("remedy", use.remedy())
        .with("count", use.count())
        .with("refused", use.refused())
        .with("permitted", use.permitted())
        .with("origin", use.origin())
        .with("calledFrom", use.calledFrom())
        .with("jvms", use.jvms());
  }

  private static Json netCall(Run.NetCall call) {
    return new Json()
        .with("origin", call.origin())
        .with("class", call.className())
        .with("method", call.method())
        .with("line", call.line())
        .with("operation", call.operation())
        .with("count", call.count())
        .with("handling", call.handling().label())
        .with("jvms", call.jvms());
  }
}
