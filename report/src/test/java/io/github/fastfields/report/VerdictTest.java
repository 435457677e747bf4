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
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.assess.Jar;
import io.github.fastfields.report.assess.Readiness;
import io.github.fastfields.report.assess.Standing;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VerdictTest {
  private static Assessment ran(Run run, Site... sites) {
    return new Assessment(new Report(List.of(), List.of(sites), List.of(), run));
  }

  @Test
  void eachJarGetsItsOwnAndTheWorstComesFirst() {
    Assessment report = new Assessment(Samples.everything());

    assertThat(report.jarsByUrgency())
        .extracting(Jar::name, Jar::standing, Jar::verdict)
        .containsExactly(
            tuple("buffers-2.0.jar", Standing.IN_THE_WAY, Readiness.NEEDS_DEFAULT_MODE),
            tuple("broken.jar", Standing.NOT_READ, Readiness.UNKNOWN),
            tuple("inject.jar", Standing.UNDECIDED, Readiness.READY),
            tuple("queues-1.0.jar", Standing.PASSED, Readiness.READY),
            tuple("memory.jar", Standing.PASSED, Readiness.READY_WITH_FLAGS),
            tuple("plain.jar", Standing.NO_UNSAFE, Readiness.NO_UNSAFE));
    assertThat(report.verdict()).isEqualTo(Readiness.NEEDS_DEFAULT_MODE);
    assertThat(report.flags()).containsExactly(NATIVE);
  }

  @Test
  void otherRulesHaveNoBearing() {
    assertThat(new Assessment(scan(Samples.keptFence("a.jar"))).verdict())
        .isEqualTo(Readiness.NO_UNSAFE);
  }

  @Test
  void aScanProvesOnlyWhatTheBytecodeNames() {
    Site query = linked("a.jar", "a.A", 2, "objectFieldOffset");
    Report known = scan(direct("a.jar", "a.A", 1), query);
    Report unknown = scan(linked("a.jar", "a.A", 1, "getLong"), query);

    assertThat(new Assessment(known).standing()).isEqualTo(Standing.PROVEN);
    assertThat(new Assessment(unknown).standing()).isEqualTo(Standing.UNDECIDED);
    assertThat(new Assessment(unknown).verdict()).isEqualTo(Readiness.READY);
    assertThat(Reports.summary(unknown))
        .contains("a run must decide")
        .doesNotContainIgnoringCase("ready");
  }

  private static Report remarked(Reason reason, List<String> flags, Site... sites) {
    Input input = new Input("a.jar", null, flags, List.of(new Input.Notice("a.A", reason)));
    return new Report(List.of(input), List.of(sites), List.of(), null);
  }

  @Test
  void offsetsThatMayLeaveAreNotProvenButPassTheCheck() throws IOException {
    Report report = remarked(Input.Notice.OFFSETS_MAY_LEAVE, List.of(), direct("a.jar", "a.A", 1));

    assertThat(new Assessment(report).standing()).isEqualTo(Standing.UNDECIDED);
    assertThat(Check.of(report, null).passed()).isTrue();
  }

  @Test
  void theInternalApiServesTheCleanerAndGivesRealOffsets() {
    List<String> flags = List.of("--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED");
    Report report =
        remarked(Input.Notice.OFFSETS_MAY_LEAVE, flags, linked("a.jar", "a.A", 1, "invokeCleaner"));

    assertThat(new Assessment(report).findings)
        .extracting(Finding::status)
        .containsExactly(Finding.Status.NOTED);
  }

  @Test
  void otherDeprecatedMembersMatterOnlyAfterTheRemoval() {
    Report report = remarked(Input.Notice.DEPRECATED_MEMBER, List.of());

    assertThat(new Assessment(report).verdict()).isEqualTo(Readiness.NO_UNSAFE);
    assertThat(Reports.summary(report))
        .contains(
            "Runs under deny without fastfields",
            "runs with the agent. 1 jar uses other deprecated");
    Site park = linked("a.jar", "a.A", 1, "park");
    for (Site site : List.of(park, park.keptBecause(Reason.EXCLUDED))) {
      assertThat(new Assessment(scan(site)).jars)
          .extracting(Jar::standing, Jar::verdict)
          .containsExactly(tuple(Standing.UNTIL_REMOVAL, Readiness.NO_UNSAFE));
    }
    assertThat(Reports.summary(scan())).contains("After the removal: runs too");
  }

  @Test
  void aCleanerThatNeverRanIsPresentAndNotInTheWay() {
    Assessment report =
        ran(run(List.of(), List.of(), List.of()), linked("a.jar", "a.A", 1, "invokeCleaner"));

    assertThat(report.findings).extracting(Finding::status).containsExactly(Finding.Status.PRESENT);
    assertThat(report.verdict()).isEqualTo(Readiness.READY);
    assertThat(report.standing()).isEqualTo(Standing.NOT_SEEN);
    assertThat(report.permit()).isNull();
  }

  @Test
  void withoutLinkingNothingIsInTheWayAndTheVerdictSaysWhatWasNotSeen() {
    Run run =
        new Run(
            "25", "deny", false, true, true, List.of(), List.of(), List.of(), List.of(), false,
            List.of(), List.of(), 1);
    Site kept =
        linked("a.jar", "a.A", 1, "getInt")
            .keptBecause(new Reason("faster-on-unsafe", "", "", true));
    Assessment report = ran(run, kept);

    assertThat(report.findings).isEmpty();
    assertThat(report.standing()).isEqualTo(Standing.UNDECIDED);
    assertThat(Conclusion.on(report).headline()).contains("With link=false", "could not see");
    assertThat(Conclusion.on(report).caveat()).contains("1 kept site");
  }

  @ParameterizedTest
  @CsvSource({
    "SERVED, getInt, PASSED, and with strict=true.",
    "UNSAFE, getInt, UNDECIDED, a strict run under deny must decide",
    "UNSAFE, invokeCleaner, IN_THE_WAY, add permit=invoke-cleaner@a.A",
    "REFUSED, getInt, IN_THE_WAY, 1 jar was refused"
  })
  void aCallWithoutASiteIsListedAndJudgedByWhatBecameOfIt(
      Run.Handling handling, String operation, Standing standing, String said) {
    Run.NetCall call = new Run.NetCall("a.jar", "a.A", "read", 1, operation, 9, handling, 1);
    Assessment report = ran(run(List.of(), List.of(), List.of(call)));

    assertThat(report.findings)
        .extracting(finding -> finding.at().member())
        .containsExactly("a.A.read");
    assertThat(report.standing()).isEqualTo(standing);
    assertThat(Conclusion.on(report).headline()).contains(said);
  }

  @Test
  void aScanForeseesInvokeCleaner() {
    Assessment report = new Assessment(scan(linked("a.jar", "a.A", 1, "invokeCleaner")));

    assertThat(report.findings)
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
    assertThat(report.standing()).isEqualTo(Standing.UNDECIDED);
    assertThat(ran(run, linked("a.jar", "a.A", 1, "invokeCleaner").keptBecause(oldJdk)).findings)
        .extracting(Finding::status)
        .containsExactly(Finding.Status.UNDECIDED);
  }

  @Test
  void nativeMemoryOnSupportedApiStillNeedsTheFlag() {
    Run.Link link = new Run.Link("a.A", 1, List.of("native memory"), false);
    Assessment report =
        ran(run(List.of(link), List.of(), List.of()), linked("a.jar", "a.A", 1, "getInt"));

    assertThat(report.verdict()).isEqualTo(Readiness.READY_WITH_FLAGS);
    assertThat(Conclusion.on(report).command()).contains("strict=true", "=deny", NATIVE);
    assertThat(Conclusion.on(report).otherWays())
        .contains("For native memory, strict=true also needs " + NATIVE);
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

  @ParameterizedTest
  @CsvSource({
    "25.0.3, warn, a strict run under deny must decide, Only a run under deny can tell",
    "17.0.2, allow, could not see what strict=true needs, Only a run under deny can tell",
    "'21.0.1, 25', deny, could not see what strict=true needs, Only a run under deny can tell",
    "25.0.21, deny, No call that deny refuses was seen, Never used"
  })
  void aStrictRunVouchesForItsPermitOnlyIfItSawEveryCall(
      String jdk, String mode, String headline, String ofThePermit) {
    List<String> unused = List.of("invoke-cleaner");
    Run run =
        new Run(
            jdk, mode, true, false, true, List.of(), List.of(), List.of(), List.of(), true, unused,
            unused, 1);

    Conclusion conclusion = Conclusion.on(ran(run));

    assertThat(conclusion.headline()).contains(headline);
    assertThat(conclusion.otherWays())
        .last()
        .asString()
        .startsWith(ofThePermit)
        .endsWith("invoke-cleaner");
  }

  @Test
  void aPermitIsToBeConfirmedIfTheNetStoppedWatchingTheCleaner() {
    Run.NetCall call = new Run.NetCall("a.jar", "a.A", "free", 1, "invokeCleaner", 2001);
    Run run =
        new Run(
            "25",
            "deny",
            false,
            true,
            true,
            List.of(),
            List.of(),
            List.of(call),
            List.of("invokeCleaner"));

    assertThat(Conclusion.on(ran(run)).next()).startsWith("Confirm");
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
            ran(run(List.of(), List.of(), List.of(call)), kept("a.jar", "a.A", "put", 1)).findings)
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
