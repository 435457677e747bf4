package io.github.fastfields.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.bench.micro.FieldRead;
import io.github.fastfields.bench.runner.AgentReport.Call;
import io.github.fastfields.bench.runner.AgentReport.Run;
import io.github.fastfields.bench.runner.AgentReport.Site;
import java.util.List;
import org.junit.jupiter.api.Test;

class RewriteCheckTest {
  private static final String OWNER = FieldRead.class.getName();
  private static final Site DIRECT = new Site(OWNER, "direct", "unsafe", "direct", null);
  private static final Run CLEAN = new Run(List.of(), List.of(), List.of());

  private final Workload read = Workloads.named("micro.FieldRead.direct");
  private final Workload queue = Workloads.named("libraries.JcToolsQueue.offerAndPoll");

  @Test
  void acceptsRewrittenSitesWhateverBecameOfOthers() {
    assertThat(problems(CLEAN, DIRECT, new Site(OWNER, "other", "unsafe", "kept", null))).isEmpty();
  }

  @Test
  void refusesAReportWithOnlyAnotherRulesSite() {
    assertThat(problems(CLEAN, new Site(OWNER, "direct", "fence", "direct", null)))
        .containsExactly("the report has no unsafe site in FieldRead#direct");
  }

  @Test
  void refusesTheWrongOutcome() {
    assertThat(problems(CLEAN, DIRECT, new Site(OWNER, "direct", "unsafe", "linked", null)))
        .containsExactly("a site in " + OWNER + ".direct is linked, not direct");
  }

  @Test
  void acceptsKeptSitesOnlyOnAJdkWhereTheAgentDoesNotLink() {
    Site index =
        new Site("org.jctools.queues.SpscArrayQueueFields", "so", "unsafe", "direct", null);
    Site slot = new Site("org.jctools.util.UnsafeRefArrayAccess", "lv", "unsafe", "kept", null);
    AgentReport mixed = new AgentReport(List.of(index, slot), CLEAN);
    assertThat(new RewriteCheck(queue, false).problems(mixed)).isEmpty();
    assertThat(new RewriteCheck(queue, true).problems(mixed))
        .containsExactly(
            "a site in org.jctools.util.UnsafeRefArrayAccess.lv is kept, not rewritten");
    assertThat(new RewriteCheck(queue, false).problems(new AgentReport(List.of(slot), CLEAN)))
        .singleElement()
        .asString()
        .startsWith("no unsafe site was rewritten");
  }

  @Test
  void refusesOneLastResortAtTheRowsOwnSite() {
    Run run = new Run(List.of(new Call(OWNER, "direct", "getInt", 1)), List.of(), List.of());
    assertThat(problems(run, DIRECT))
        .containsExactly(OWNER + ".direct used the last resort for getInt");
  }

  @Test
  void acceptsAProbeElsewhereButNotHotCode() {
    Call probe = new Call("lib.Probe", "check", "invokeCleaner", 1);
    Call hot = new Call("lib.Loop", "run", "getInt", 50_000);
    assertThat(problems(new Run(List.of(probe), List.of(probe, hot), List.of("putInt")), DIRECT))
        .containsExactly(
            "lib.Loop.run used the safety net for getInt",
            "hot code used the safety net for putInt");
  }

  private List<String> problems(Run run, Site... sites) {
    return new RewriteCheck(read, true).problems(new AgentReport(List.of(sites), run));
  }
}
