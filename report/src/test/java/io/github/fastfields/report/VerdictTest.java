package io.github.fastfields.report;

import static io.github.fastfields.report.Samples.NATIVE;
import static io.github.fastfields.report.Samples.direct;
import static io.github.fastfields.report.Samples.kept;
import static io.github.fastfields.report.Samples.lastResort;
import static io.github.fastfields.report.Samples.linked;
import static io.github.fastfields.report.Samples.run;
import static io.github.fastfields.report.Samples.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.Conclusion;
import io.github.fastfields.report.assess.Jar;
import io.github.fastfields.report.assess.Readiness;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class VerdictTest {
  private static Assessment ran(Run run, Site... sites) {
    return new Assessment(new Report(List.of(), List.of(sites), List.of(), run));
  }

  @Test
  void eachJarGetsItsOwnAndTheWorstComesFirst() {
    Assessment report = new Assessment(Samples.everything());

    assertThat(report.jarsByUrgency())
        .extracting(Jar::name, Jar::verdict)
        .containsExactly(
            tuple("buffers-2.0.jar", Readiness.NEEDS_DEFAULT_MODE),
            tuple("inject.jar", Readiness.NEEDS_DEFAULT_MODE),
            tuple("broken.jar", Readiness.UNKNOWN),
            tuple("memory.jar", Readiness.READY_WITH_FLAGS),
            tuple("queues-1.0.jar", Readiness.READY),
            tuple("plain.jar", Readiness.NO_UNSAFE));
    assertThat(report.verdict()).isEqualTo(Readiness.NEEDS_DEFAULT_MODE);
    assertThat(report.flags()).containsExactly(NATIVE);
  }

  @Test
  void otherRulesHaveNoBearing() {
    assertThat(new Assessment(scan(Samples.keptFence("a.jar"))).verdict())
        .isEqualTo(Readiness.NO_UNSAFE);
  }

  @Test
  void aScanForeseesInvokeCleaner() {
    Assessment report = new Assessment(scan(linked("a.jar", "a.A", 1, "invokeCleaner")));

    assertThat(report.findings())
        .extracting(finding -> finding.reason().code())
        .containsExactly("invoke-cleaner");
  }

  @Test
  void sitesThatALaterJdkWouldLinkAreReadyWithACaveat() {
    Reason oldJdk = Reason.JDK_ALLOWS_UNSAFE;
    Run run = run(List.of(), List.of(), List.of());
    Assessment report = ran(run, linked("a.jar", "a.A", 1, "getInt").keptBecause(oldJdk));

    assertThat(report.verdict()).isEqualTo(Readiness.READY);
    assertThat(Conclusion.on(report).caveat()).contains("JDK 23");
    assertThat(ran(run, linked("a.jar", "a.A", 1, "invokeCleaner").keptBecause(oldJdk)).verdict())
        .isEqualTo(Readiness.NEEDS_DEFAULT_MODE);
  }

  @Test
  void nativeMemoryOnSupportedApiStillNeedsTheFlag() {
    Run.Link link = new Run.Link("a.A", 1, List.of("native memory"), false);
    Assessment report =
        ran(run(List.of(link), List.of(), List.of()), linked("a.jar", "a.A", 1, "getInt"));

    assertThat(report.verdict()).isEqualTo(Readiness.READY_WITH_FLAGS);
    assertThat(Conclusion.on(report).command()).contains("strict=true", "=deny", NATIVE);
  }

  @Test
  void allocatingNeedsTheFlagOnlyIfItRan() {
    Site site = linked("a.jar", "a.A", 1, "allocateMemory");
    List<Run.Link> links = List.of(new Run.Link("a.A", 1, List.of(), false));

    assertThat(ran(run(links, List.of(), List.of()), site).flags()).containsExactly(NATIVE);
    assertThat(ran(run(List.of(), List.of(), List.of()), site).flags()).isEmpty();
  }

  @Test
  void aRunWithoutTheNetSaysWhatItCouldNotSee() {
    Run strict =
        new Run("25", "warn", true, false, true, List.of(), List.of(), List.of(), List.of());

    assertThat(Conclusion.on(ran(strict, direct("a.jar", "a.A", 1))).caveat())
        .contains("reflection");
  }

  @Test
  void aLastResortAtAnUnlistedSiteIsNotLost() {
    Run.LastResort use = lastResort(linked("a.jar", "a.A", 1, "putInt"), "static-final");

    assertThat(ran(run(List.of(), List.of(use), List.of())).verdict())
        .isEqualTo(Readiness.NEEDS_DEFAULT_MODE);
  }

  @Test
  void aKeptSiteThatRanThroughTheNetIsOneFinding() {
    Run.NetCall call = new Run.NetCall("a.jar", "a.A", "put", 1, "putLong", 9);

    assertThat(
            ran(run(List.of(), List.of(), List.of(call)), kept("a.jar", "a.A", "put", 1))
                .findings())
        .hasSize(1);
  }

  @Test
  void aFailureCountsOnlyIfItMayHideSites() {
    Failure failure = new Failure("a.jar", "f.Fenced", "Too large.", "Exclude it.");
    Report read =
        new Report(List.of(), List.of(Samples.keptFence("a.jar")), List.of(failure), null);
    Report unread = new Report(List.of(), List.of(), List.of(failure), null);

    assertThat(new Assessment(read).verdict()).isEqualTo(Readiness.NO_UNSAFE);
    assertThat(new Assessment(unread).verdict()).isEqualTo(Readiness.UNKNOWN);
  }

  @Test
  void jarsAreNamedByAsMuchOfTheirPathAsTellsThemApart() {
    Site[] sites =
        Stream.of(
                "/p/a/classes/", "/p/b/classes", "C:\\lib\\w.jar", "app.jar!/lib/x.jar", "y", "y/")
            .map(origin -> direct(origin, "a.A", 1))
            .toArray(Site[]::new);

    assertThat(new Assessment(scan(sites)).jars)
        .extracting(Jar::name)
        .containsExactly("a/classes", "b/classes", "w.jar", "x.jar", "y", "y/");
  }
}
