package io.github.fastfields.report;

import static java.util.Comparator.comparing;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonIOException;
import com.google.gson.JsonObject;
import io.github.fastfields.report.StoredReport.Access;
import io.github.fastfields.report.StoredReport.Counts;
import io.github.fastfields.report.StoredReport.NetCall;
import io.github.fastfields.report.StoredReport.StoredFailure;
import io.github.fastfields.report.StoredReport.StoredFinding;
import io.github.fastfields.report.StoredReport.StoredInput;
import io.github.fastfields.report.StoredReport.StoredNotice;
import io.github.fastfields.report.StoredReport.StoredRun;
import io.github.fastfields.report.StoredReport.StoredSite;
import io.github.fastfields.report.model.AssessedSite;
import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Basis;
import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.report.model.Conclusion;
import io.github.fastfields.report.model.Finding;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Jar;
import io.github.fastfields.report.model.LibraryAdvice;
import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.model.Run.Trait;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The report for tools, baselines and {@code merge}. */
final class JsonFormat {
  /** The members that JSON had before {@code state}. Tools read them, so they keep their values. */
  private record Released(String standing, String status) {
    static Released of(Basis basis) {
      return switch (basis) {
        case NO_SUPPORTED_API -> new Released("in-the-way", "in-the-way");
        case NOT_READ -> new Released("not-read", "in-the-way");
        case NOT_OBSERVED -> new Released("undecided", "undecided");
        case PERMITTED -> new Released("permitted", "permitted");
        case NOT_REACHED -> new Released("not-seen", "present");
        case IN_THIS_RUN -> new Released("passed", "noted");
        case PROVEN -> new Released("proven", "noted");
        case UNTIL_REMOVAL -> new Released("until-removal", "noted");
        case NO_UNSAFE -> new Released("no-unsafe", "noted");
      };
    }

    static String verdictOn(List<Jar> jars) {
      if (jars.stream()
          .anyMatch(jar -> jar.has(Basis.NO_SUPPORTED_API) || jar.has(Basis.PERMITTED))) {
        return "needs-default-mode";
      }
      if (jars.stream().anyMatch(jar -> jar.has(Basis.NOT_READ))) {
        return "unknown";
      }
      if (jars.stream()
          .noneMatch(jar -> jar.callsUnsafe() || jar.flags().contains(Assessment.NATIVE_ACCESS))) {
        return "no-unsafe";
      }
      return jars.stream().allMatch(jar -> jar.flags().isEmpty()) ? "ready" : "ready-with-flags";
    }
  }

  private JsonFormat() {}

  static void write(Assessment report, Writer out) throws IOException {
    writeDocument(stored(report, true), out);
  }

  /** The members that concern the whole report, its jars and its run. */
  static JsonObject overview(Assessment report) {
    JsonObject members = new Gson().toJsonTree(stored(report, false)).getAsJsonObject();
    members.keySet().removeAll(Set.of("formatVersion", "findings", "sites", "notices", "failures"));
    return members;
  }

  static void writeDocument(Object document, Writer out) throws IOException {
    write(new GsonBuilder().disableHtmlEscaping().setPrettyPrinting().create(), document, out);
    out.write('\n');
  }

  /** Gson escapes {@code <} by default, so no name can end the script element that holds it. */
  static void writeInsideHtml(Object data, Writer out) throws IOException {
    write(new Gson(), data, out);
  }

  private static void write(Gson gson, Object value, Writer out) throws IOException {
    try {
      gson.toJson(value, out);
    } catch (JsonIOException problem) {
      throw problem.getCause() instanceof IOException cause ? cause : new IOException(problem);
    }
  }

  /** A JSON object of these names and values, in this order, for formats that are only written. */
  static Map<String, Object> object(@Nullable Object... namesAndValues) {
    Map<String, Object> members = new LinkedHashMap<>();
    for (int i = 0; i < namesAndValues.length; i += 2) {
      members.put((String) namesAndValues[i], namesAndValues[i + 1]);
    }
    return members;
  }

  private static StoredReport stored(Assessment report, boolean inDetail) {
    List<Finding> findings = inDetail ? report.findings : List.of();
    List<Jar> jars = report.jars.stream().sorted(comparing(Jar::origin)).toList();
    Conclusion conclusion = Conclusion.on(report);
    String permit = report.permit();
    return new StoredReport(
        StoredReport.VERSION,
        report.state().code(),
        Released.verdictOn(jars),
        Released.of(report.basis()).standing(),
        conclusion.headline(),
        conclusion.command(),
        permit == null ? null : "permit=" + permit,
        report.flags(),
        findings.stream().map(JsonFormat::finding).toList(),
        jars.stream().map(JsonFormat::input).toList(),
        jars.stream()
            .filter(jar -> inDetail)
            .flatMap(jar -> jar.sites().stream().map(site -> site(jar, site)))
            .toList(),
        findings.stream()
            .filter(found -> found.kind() == Finding.Category.NOTICE)
            .map(JsonFormat::notice)
            .toList(),
        report.failures.stream().map(JsonFormat::failure).toList(),
        report.run == null ? null : run(report.run));
  }

  private static StoredInput input(Jar jar) {
    Input input = jar.input();
    LibraryAdvice advice = jar.advice();
    return new StoredInput(
        input.origin(),
        input.coordinates(),
        input.checksum(),
        input.path().isEmpty() ? null : input.path(),
        jar.state().code(),
        Released.verdictOn(List.of(jar)),
        Released.of(jar.basis()).standing(),
        jar.action(),
        advice == null ? null : advice.source(),
        jar.flags(),
        new Counts(
            jar.unsafeSites(Outcome.DIRECT),
            jar.unsafeSites(Outcome.LINKED),
            jar.kept(),
            jar.otherSites()));
  }

  private static StoredSite site(Jar jar, AssessedSite at) {
    Site site = at.site();
    Decision decision = site.decision();
    Reason reason = at.reason();
    boolean observed =
        at.reached() || (jar.inRun() && at.isUnsafe() && site.outcome() == Outcome.LINKED);
    return new StoredSite(
        site.origin(),
        jar.input().coordinates(),
        site.className(),
        site.method(),
        site.descriptor(),
        site.sourceFile(),
        site.line(),
        site.rule().label(),
        site.index(),
        site.outcome().label(),
        decision.operation(),
        decision.field(),
        decision.before(),
        decision.after(),
        at.survivesDeny(),
        observed ? at.met() : null,
        observed ? at.overflowed() : null,
        observed ? at.reached() : null,
        reason == null ? null : reason.code(),
        reason == null ? null : reason.text(),
        reason == null ? null : reason.remedy());
  }

  private static StoredNotice notice(Finding notice) {
    CodeLocation at = notice.at();
    Reason reason = notice.reason();
    return new StoredNotice(
        at.origin(),
        at.className(),
        unlessEmpty(at.operation()),
        reason.code(),
        reason.text(),
        reason.remedy());
  }

  static StoredFinding finding(Finding finding) {
    CodeLocation at = finding.at();
    Reason reason = finding.reason();
    boolean reached = !finding.calls().isEmpty();
    return new StoredFinding(
        Words.code(finding.kind()),
        finding.state().code(),
        Released.of(finding.basis()).status(),
        at.origin(),
        at.className(),
        unlessEmpty(at.method()),
        at.sourceFile(),
        at.line(),
        unlessEmpty(at.operation()),
        finding.subjects(),
        finding.permit(),
        reached ? finding.count() : null,
        reached ? finding.jvms() : null,
        finding.calledFrom(),
        reason.code(),
        reason.text(),
        reason.remedy());
  }

  static StoredFailure failure(Failure failure) {
    return new StoredFailure(
        failure.origin(), failure.className(), failure.cause(), failure.remedy());
  }

  private static StoredRun run(Run run) {
    List<Access> lastResorts = new ArrayList<>();
    List<Access> notes = new ArrayList<>();
    List<NetCall> netCalls = new ArrayList<>();
    for (Call call : run.calls()) {
      Reason cause = call.cause();
      if (cause == null) {
        netCalls.add(netCall(call));
      } else {
        (call.isLastResort() ? lastResorts : notes).add(access(call, cause));
      }
    }
    return new StoredRun(
        run.setup().jdk(),
        run.setup().unsafeMemoryAccess(),
        run.has(Trait.STRICT),
        run.has(Trait.SAFETY_NET),
        run.has(Trait.NATIVE_ACCESS),
        run.has(Trait.LINK),
        run.has(Trait.SEES_INDIRECT_CALLS),
        run.has(Trait.DENY_OVERRIDDEN),
        run.has(Trait.UNFINISHED),
        lastResorts,
        notes,
        netCalls,
        run.unwatched(),
        run.permit(),
        run.unusedPermit(),
        run.folded().patterns(),
        run.folded().classes(),
        run.jvms(),
        run.ids());
  }

  private static Access access(Call call, Reason cause) {
    CodeLocation at = call.at();
    return new Access(
        at.className(),
        call.index(),
        at.method(),
        at.line(),
        at.operation(),
        call.subject(),
        cause.code(),
        cause.text(),
        cause.remedy(),
        call.count(),
        call.end() == Call.End.REFUSED,
        call.end() == Call.End.PERMITTED,
        at.origin().equals(OriginNames.UNKNOWN) ? null : at.origin(),
        call.calledFrom(),
        call.jvms());
  }

  private static NetCall netCall(Call call) {
    CodeLocation at = call.at();
    return new NetCall(
        at.origin(),
        at.className(),
        at.method(),
        at.line(),
        at.operation(),
        call.count(),
        handling(call.end()),
        call.jvms());
  }

  static String handling(Call.End end) {
    return switch (end) {
      case CHECKED -> "served";
      case ON_UNSAFE, PERMITTED -> "unsafe";
      case REFUSED -> "refused";
    };
  }

  private static @Nullable String unlessEmpty(String text) {
    return text.isEmpty() ? null : text;
  }
}
