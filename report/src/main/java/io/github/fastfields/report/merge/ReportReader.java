package io.github.fastfields.report.merge;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Turns a JSON report back into the model. Members that older reports lack get their old meaning.
 */
public final class ReportReader {
  private ReportReader() {}

  public static Report read(JsonEntry report) {
    List<JsonEntry> sites = report.entries("sites");
    JsonEntry run = report.entry("run");
    return new Report(
        inputs(report),
        sites.stream().map(ReportReader::site).toList(),
        report.entries("failures").stream().map(ReportReader::failure).toList(),
        run == null ? null : run(run, sites));
  }

  private static List<Input> inputs(JsonEntry report) {
    Map<String, List<Input.Notice>> notices = new HashMap<>();
    for (JsonEntry notice : report.entries("notices")) {
      notices
          .computeIfAbsent(notice.text("origin"), unused -> new ArrayList<>())
          .add(new Input.Notice(notice.text("class"), reason(notice, false)));
    }
    for (JsonEntry finding : report.entries("findings")) {
      if (finding.text("kind").equals("remark")) {
        String members = Objects.requireNonNullElse(finding.textOrNull("operation"), "");
        notices
            .computeIfAbsent(finding.text("origin"), unused -> new ArrayList<>())
            .add(new Input.Notice(finding.text("class"), reason(finding, true), members));
      }
    }
    List<Input> inputs = new ArrayList<>();
    for (JsonEntry input : report.entries("inputs")) {
      String origin = input.text("origin");
      inputs.add(
          new Input(
              origin,
              input.textOrNull("coordinates"),
              input.texts("flags"),
              notices.getOrDefault(origin, List.of())));
    }
    return inputs;
  }

  private static Site site(JsonEntry site) {
    Outcome outcome = site.oneOf("outcome", Outcome.values(), Outcome::label);
    RuleId rule = site.oneOf("rule", RuleId.values(), RuleId::label);
    boolean survives = site.flag("survivesDeny");
    // The obstacle of a rewritten site is worked out again from its operation and the run.
    boolean hasOwnReason = outcome == Outcome.KEPT || (survives && site.has("reasonCode"));
    Decision decision =
        new Decision(
            outcome,
            site.text("operation"),
            site.textOrNull("field"),
            site.text("before"),
            site.textOrNull("after"),
            hasOwnReason ? reason(site, survives) : null);
    return new Site(
        site.text("origin"),
        site.text("class"),
        site.text("method"),
        site.text("descriptor"),
        site.textOrNull("sourceFile"),
        (int) site.number("line"),
        rule,
        (int) site.number("index"),
        decision);
  }

  private static Reason reason(JsonEntry entry, boolean survivesDeny) {
    return new Reason(
        entry.text("reasonCode"), entry.text("reason"), entry.text("remedy"), survivesDeny);
  }

  private static Failure failure(JsonEntry failure) {
    return new Failure(
        failure.text("origin"),
        failure.text("class"),
        failure.text("cause"),
        failure.text("remedy"));
  }

  private static Run run(JsonEntry run, List<JsonEntry> sites) {
    List<Run.Link> links = new ArrayList<>();
    for (JsonEntry site : sites) {
      List<String> met = site.texts("met");
      if (site.has("reached") ? site.flag("reached") : !met.isEmpty()) {
        links.add(
            new Run.Link(
                site.text("class"), (int) site.number("index"), met, site.flag("overflowed")));
      }
    }
    boolean safetyNet = run.flag("safetyNet");
    return new Run(
        run.text("jdk"),
        run.text("unsafeMemoryAccess"),
        run.flag("strict"),
        safetyNet,
        run.flag("nativeAccessEnabled"),
        links,
        run.entries("lastResorts").stream().map(ReportReader::lastResort).toList(),
        run.entries("netCalls").stream().map(call -> netCall(call, safetyNet)).toList(),
        run.texts("unwatched"),
        !run.has("link") || run.flag("link"),
        run.texts("givenPermit"),
        run.texts("unusedPermit"),
        jvms(run));
  }

  private static Run.LastResort lastResort(JsonEntry use) {
    return new Run.LastResort(
        use.text("class"),
        (int) use.number("index"),
        use.text("method"),
        (int) use.number("line"),
        use.text("operation"),
        use.text("subject"),
        use.text("cause"),
        use.text("text"),
        use.text("remedy"),
        use.number("count"),
        use.flag("refused"),
        use.has("permitted") && use.flag("permitted"),
        use.textOrNull("origin"),
        use.textOrNull("calledFrom"),
        jvms(use));
  }

  private static Run.NetCall netCall(JsonEntry call, boolean safetyNet) {
    Run.Handling handling = safetyNet ? Run.Handling.UNSAFE : Run.Handling.REFUSED;
    if (call.has("handling")) {
      handling = call.oneOf("handling", Run.Handling.values(), Run.Handling::label);
    }
    return new Run.NetCall(
        call.text("origin"),
        call.text("class"),
        call.text("method"),
        (int) call.number("line"),
        call.text("operation"),
        call.number("count"),
        handling,
        jvms(call));
  }

  private static int jvms(JsonEntry entry) {
    return entry.has("jvms") ? (int) entry.number("jvms") : 1;
  }
}
