package io.github.fastfields.report;

import static io.github.fastfields.report.StoredReport.orNone;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.github.fastfields.report.StoredReport.Access;
import io.github.fastfields.report.StoredReport.NetCall;
import io.github.fastfields.report.StoredReport.StoredFinding;
import io.github.fastfields.report.StoredReport.StoredInput;
import io.github.fastfields.report.StoredReport.StoredNotice;
import io.github.fastfields.report.StoredReport.StoredRun;
import io.github.fastfields.report.StoredReport.StoredSite;
import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.model.Run.Trait;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Turns a JSON report back into the model. Members that older reports lack get their old meaning.
 */
final class ReportReader {
  /** Stored reports have this notice as a remark, though it needs a fix. */
  private static final String OFFSETS_MAY_LEAVE = "offsets-may-leave";

  private ReportReader() {}

  /** Throws as {@link JsonFile#read} does. */
  static Report read(Path file) throws IOException {
    return JsonFile.read(file, "report", stored -> report(stored, file));
  }

  private static Report report(StoredReport report, Path file) {
    StoredRun run = report.run();
    return new Report(
        inputs(report),
        report.sites().stream().map(ReportReader::site).toList(),
        orNone(report.failures()).stream().map(ReportReader::failure).toList(),
        run == null ? null : run(run, report.sites(), file));
  }

  static List<Input> inputs(StoredReport report) {
    Map<String, List<StoredNotice>> notices =
        orNone(report.notices()).stream().collect(groupingBy(StoredNotice::origin));
    Map<String, List<StoredFinding>> remarks =
        orNone(report.findings()).stream()
            .filter(found -> found.kind().equals("remark"))
            .collect(groupingBy(StoredFinding::origin));
    List<Input> inputs = new ArrayList<>();
    for (StoredInput input : orNone(report.inputs())) {
      List<String> flags = orNone(input.flags());
      List<Input.Notice> all = new ArrayList<>();
      for (StoredNotice each : orNone(notices.get(input.origin()))) {
        Reason reason = new Reason(each.reasonCode(), each.reason(), each.remedy(), false);
        all.add(
            new Input.Notice(each.className(), reason, requireNonNullElse(each.operation(), "")));
      }
      for (StoredFinding each : orNone(remarks.get(input.origin()))) {
        boolean harmless =
            !each.reasonCode().equals(OFFSETS_MAY_LEAVE) || flags.contains(Assessment.INTERNAL_API);
        Reason reason = new Reason(each.reasonCode(), each.reason(), each.remedy(), harmless);
        all.add(
            new Input.Notice(each.className(), reason, requireNonNullElse(each.operation(), "")));
      }
      inputs.add(
          new Input(
              input.origin(),
              input.coordinates(),
              flags,
              all,
              input.checksum(),
              orNone(input.path())));
    }
    return inputs;
  }

  private static Site site(StoredSite site) {
    Outcome outcome = oneOf("outcome", site.outcome(), Outcome.values(), Outcome::label);
    RuleId rule = oneOf("rule", site.rule(), RuleId.values(), RuleId::label);
    String code = site.reasonCode();
    // The obstacle of a rewritten site is worked out again from its operation and the run.
    Reason reason =
        code != null && (outcome == Outcome.KEPT || site.survivesDeny())
            ? new Reason(
                code,
                requireNonNullElse(site.reason(), ""),
                requireNonNullElse(site.remedy(), ""),
                site.survivesDeny())
            : null;
    Decision decision =
        new Decision(outcome, site.operation(), site.field(), site.before(), site.after(), reason);
    return new Site(
        site.origin(),
        site.className(),
        site.method(),
        site.descriptor(),
        site.sourceFile(),
        site.line(),
        rule,
        site.index(),
        decision);
  }

  /** Reports name the rules that failed on a class only in the cause. */
  private static Failure failure(StoredReport.StoredFailure failure) {
    Set<RuleId> leftOut =
        Stream.of(RuleId.values())
            .filter(rule -> failure.cause().contains("The rule " + rule.label() + " is left out"))
            .collect(toSet());
    return new Failure(
        failure.origin(), failure.className(), failure.cause(), failure.remedy(), leftOut, false);
  }

  private static Run run(StoredRun run, List<StoredSite> sites, Path file) {
    List<Run.Link> links = new ArrayList<>();
    for (StoredSite site : sites) {
      if (requireNonNullElse(site.reached(), !orNone(site.met()).isEmpty())) {
        CodeLocation at =
            new CodeLocation(
                site.origin(),
                site.className(),
                site.method(),
                null,
                site.line(),
                site.operation());
        links.add(
            new Run.Link(
                at, site.index(), orNone(site.met()), Boolean.TRUE.equals(site.overflowed())));
      }
    }
    List<Call> calls = new ArrayList<>();
    orNone(run.lastResorts()).forEach(use -> calls.add(call(use, endOf(use))));
    orNone(run.notes()).forEach(use -> calls.add(call(use, Call.End.CHECKED)));
    orNone(run.netCalls()).forEach(call -> calls.add(call(call, run.safetyNet())));
    // A run from before there were ids is known by its file and what that says.
    List<String> ids =
        run.ids() != null
            ? run.ids()
            : List.of(
                UUID.nameUUIDFromBytes(
                        (file.toAbsolutePath().normalize() + " " + run).getBytes(UTF_8))
                    .toString());
    return new Run(
        ids,
        requireNonNullElse(run.jvms(), 1),
        new Run.Setup(run.jdk(), run.unsafeMemoryAccess(), traitsOf(run)),
        links,
        calls,
        orNone(run.unwatched()),
        orNone(run.givenPermit()),
        orNone(run.unusedPermit()),
        new Run.Folded(orNone(run.foldedInto()), run.foldedClasses()));
  }

  private static Set<Trait> traitsOf(StoredRun run) {
    boolean link = requireNonNullElse(run.link(), true);
    // Earlier releases observed nothing before JDK 23.
    boolean sawReflection =
        link
            && (run.safetyNet() || run.unsafeMemoryAccess().equals("deny"))
            && !new Run.Setup(run.jdk(), "", Set.of()).hasOldJdk();
    return Trait.allThat(
        trait ->
            switch (trait) {
              case STRICT -> run.strict();
              case LINK -> link;
              case SAFETY_NET -> run.safetyNet();
              case SEES_INDIRECT_CALLS ->
                  requireNonNullElse(run.seesIndirectCalls(), sawReflection);
              case NATIVE_ACCESS -> run.nativeAccessEnabled();
              case DENY_OVERRIDDEN -> run.denyOverridden();
              case UNFINISHED -> run.unfinished();
            });
  }

  private static Call.End endOf(Access use) {
    return use.refused()
        ? Call.End.REFUSED
        : use.permitted() ? Call.End.PERMITTED : Call.End.ON_UNSAFE;
  }

  private static Call call(Access use, Call.End end) {
    String origin = requireNonNullElse(use.origin(), OriginNames.UNKNOWN);
    return new Call(
        new CodeLocation(origin, use.className(), use.method(), null, use.line(), use.operation()),
        use.index(),
        new Reason(use.cause(), use.text(), use.remedy()),
        use.subject(),
        end,
        use.calledFrom(),
        use.count(),
        requireNonNullElse(use.jvms(), 1));
  }

  private static Call call(NetCall call, boolean safetyNet) {
    String handling = requireNonNullElse(call.handling(), safetyNet ? "unsafe" : "refused");
    return new Call(
        new CodeLocation(
            call.origin(), call.className(), call.method(), null, call.line(), call.operation()),
        Call.NO_SITE,
        null,
        "",
        oneOf("handling", handling, Call.End.values(), JsonFormat::handling),
        null,
        call.count(),
        requireNonNullElse(call.jvms(), 1));
  }

  private static <T> T oneOf(String member, String text, T[] constants, Function<T, String> label) {
    return Stream.of(constants)
        .filter(constant -> label.apply(constant).equals(text))
        .findFirst()
        .orElseThrow(
            () ->
                new JsonFile.Rejected(
                    "its " + member + " \"" + text + "\" is not known. Upgrade fastfields."));
  }
}
