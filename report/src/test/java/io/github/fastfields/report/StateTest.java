package io.github.fastfields.report;

import static io.github.fastfields.report.Samples.NATIVE;
import static io.github.fastfields.report.Samples.direct;
import static io.github.fastfields.report.Samples.indirect;
import static io.github.fastfields.report.Samples.jvm;
import static io.github.fastfields.report.Samples.kept;
import static io.github.fastfields.report.Samples.link;
import static io.github.fastfields.report.Samples.linked;
import static io.github.fastfields.report.Samples.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Basis;
import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.Conclusion;
import io.github.fastfields.report.model.Finding;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Jar;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.model.Run.Trait;
import io.github.fastfields.report.model.State;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateTest {
  @TempDir Path folder;

  @Test
  void eachJarGetsItsOwnAndTheWorstComesFirst() {
    Assessment report = new Assessment(Samples.everything());

    assertThat(report.jars)
        .extracting(Jar::name, jar -> jar.basis().label())
        .containsExactly(
            tuple("buffers-2.0.jar", "needs a fix"),
            tuple("broken.jar", "needs a fix (not read)"),
            tuple("inject.jar", "needs a run"),
            tuple("queues-1.0.jar", "ok (in this run)"),
            tuple("memory.jar", "ok (in this run)"),
            tuple("plain.jar", "ok (no Unsafe)"));
    assertThat(report.state()).isEqualTo(State.NEEDS_A_FIX);
    assertThat(report.flags()).containsExactly(NATIVE);
  }

  @Test
  void aScanProvesOnlyWhatTheBytecodeNames() {
    Site query = linked("a.jar", "a.A", 2, "objectFieldOffset");

    assertThat(new Assessment(scan(direct("a.jar", "a.A", 1), query)).basis())
        .isEqualTo(Basis.PROVEN);
    assertThat(new Assessment(scan(linked("a.jar", "a.A", 1, "getLong"), query)).state())
        .isEqualTo(State.NEEDS_A_RUN);
  }

  private static Report noticed(Reason reason, List<String> flags, Run run, Site... sites) {
    Input input = new Input("a.jar", null, flags, List.of(new Input.Notice("a.A", reason)));
    return new Report(List.of(input), List.of(sites), List.of(), run);
  }

  @Test
  void offsetsThatMayLeaveNeedAFixInAStoredReportToo() throws IOException {
    Path stored = folder.resolve("r.json");
    Reports.write(noticed(new Reason("offsets-may-leave", "", "", true), List.of(), null), stored);
    Report read = Reports.merge(List.of(stored));

    assertThat(Check.of(read, null).passed()).isFalse();
    assertThat(Check.of(read, stored).passed()).isTrue();
  }

  @Test
  void theFirstRuntimeNeedsAFixWhateverARunSaw() {
    Report report = noticed(new Reason("first-runtime", "", ""), List.of(), jvm().run());

    assertThat(new Assessment(report).state()).isEqualTo(State.NEEDS_A_FIX);
  }

  @Test
  void theInternalApiFreesBuffers() {
    Report report =
        noticed(
            Input.Notice.DEPRECATED_MEMBER,
            List.of(Assessment.INTERNAL_API),
            null,
            linked("a.jar", "a.A", 1, "invokeCleaner"));

    assertThat(new Assessment(report).findings)
        .extracting(Finding::state)
        .containsExactly(State.OK);
  }

  @Test
  void otherDeprecatedMembersMatterOnlyAfterTheRemoval() {
    Site park = linked("a.jar", "a.A", 1, "park");
    for (Report report :
        List.of(
            noticed(Input.Notice.DEPRECATED_MEMBER, List.of(), null),
            scan(park),
            scan(park.keptBecause(Reason.EXCLUDED)),
            scan(Samples.keptFence("a.jar")))) {
      assertThat(new Assessment(report).basis()).isEqualTo(Basis.UNTIL_REMOVAL);
      assertThat(Reports.summary(report))
          .contains("Ok: no call of Unsafe", "The removal also takes")
          .doesNotContain("-javaagent");
    }
    assertThat(Reports.summary(scan())).doesNotContain("removal");
  }

  @Test
  void aCleanerThatNeverRanIsOk() {
    Assessment report = jvm().assess(linked("a.jar", "a.A", 1, "invokeCleaner"));

    assertThat(report.findings).extracting(Finding::basis).containsExactly(Basis.NOT_REACHED);
    assertThat(report.basis().label()).isEqualTo("ok (not reached)");
    assertThat(report.permit()).isNull();
  }

  @Test
  void aRunSaysWhatItSawAndNeverThatTheProgramWorks() {
    Site site = linked("a.jar", "a.A", 1, "getInt");
    Conclusion ended = Conclusion.on(jvm().links(link(site, "int[]")).assess(site));

    assertThat(ended.headline())
        .isEqualTo(
            "Ok: supported API can replace every call of Unsafe that was seen."
                + " Whether the program worked is not known.");
    assertThat(ended.caveat()).contains("only what the JVM did");
    assertThat(Conclusion.on(jvm().assess()).headline()).endsWith("worked is not known.");
    assertThat(Conclusion.on(new Assessment(scan())).headline()).doesNotContain("worked");
    assertThat(Conclusion.on(jvm().with(Trait.UNFINISHED, true).assess()).caveat())
        .contains("before the end");
  }

  @Test
  void aRunWithoutTheUnsafeRuleSaysThatCallsWereNotLookedFor() {
    Report report = jvm().report(Samples.keptFence("a.jar"));

    assertThat(new Assessment(report.madeWith(Set.of(RuleId.UNSAFE))).state()).isEqualTo(State.OK);
    assertThat(Reports.summary(report.madeWith(Set.of(RuleId.FENCE))))
        .startsWith("Needs a run: the rule 'unsafe' was off");
  }

  @Test
  void withoutLinkingItNeedsARunAndSaysWhatWasNotSeen() {
    Site kept =
        linked("a.jar", "a.A", 1, "getInt")
            .keptBecause(new Reason("faster-on-unsafe", "", "", true));
    Assessment report =
        jvm().with(Trait.LINK, false).with(Trait.SEES_INDIRECT_CALLS, false).assess(kept);

    assertThat(report.findings).isEmpty();
    assertThat(report.state()).isEqualTo(State.NEEDS_A_RUN);
    assertThat(Conclusion.on(report).caveat()).contains("link=false", "1 kept site");
  }

  @ParameterizedTest
  @CsvSource({
    "CHECKED, getInt, OK, 0, Turn on strict=true",
    "ON_UNSAFE, getInt, NEEDS_A_RUN, 0, Run with strict=true",
    "ON_UNSAFE, invokeCleaner, NEEDS_A_FIX, 1, permit just what ran",
    "REFUSED, getInt, NEEDS_A_FIX, 0, Drop strict=true"
  })
  void aCallWithoutASiteIsListedAndJudgedByWhatBecameOfIt(
      Call.End end, String operation, State state, int lastResorts, String next) {
    Assessment report =
        jvm().calls(indirect("a.jar", "a.A", "read", 1, operation, 9, end)).assess();

    assertThat(report.findings)
        .extracting(finding -> finding.at().describe())
        .containsExactly("a.A.read (line 1): " + operation);
    assertThat(report.state()).isEqualTo(state);
    assertThat(report.lastResorts()).hasSize(lastResorts);
    assertThat(Conclusion.on(report).next()).contains(next);
  }

  @Test
  void aScanForeseesInvokeCleaner() {
    Assessment report = new Assessment(scan(linked("a.jar", "a.A", 1, "invokeCleaner")));

    assertThat(report.findings)
        .extracting(finding -> finding.reason().code())
        .containsExactly("invoke-cleaner");
  }

  @Test
  void sitesThatALaterJdkWouldLinkNeedARunThere() {
    Reason oldJdk = Reason.JDK_ALLOWS_UNSAFE;
    Assessment report =
        jvm().jdk("17.0.2").assess(linked("a.jar", "a.A", 1, "getInt").keptBecause(oldJdk));

    assertThat(Conclusion.on(report).caveat()).contains("later JDK");
    assertThat(report.basis()).isEqualTo(Basis.NOT_OBSERVED);
    assertThat(
            jvm().assess(linked("a.jar", "a.A", 1, "invokeCleaner").keptBecause(oldJdk)).findings)
        .extracting(Finding::state)
        .containsExactly(State.NEEDS_A_RUN);
  }

  @Test
  void nativeMemoryOnSupportedApiStillNeedsTheFlag() {
    Site site = linked("a.jar", "a.A", 1, "getInt");
    Conclusion conclusion = Conclusion.on(jvm().links(link(site, "native memory")).assess(site));

    assertThat(conclusion.command()).contains("strict=true", NATIVE);
    assertThat(conclusion.notes()).contains("For native memory, strict=true also needs " + NATIVE);
  }

  @Test
  void allocatingNeedsTheFlagOnlyIfItRan() {
    Site site = linked("a.jar", "a.A", 1, "allocateMemory");

    assertThat(jvm().links(link(site)).assess(site).flags()).containsExactly(NATIVE);
    assertThat(jvm().assess(site).flags()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "25.0.3, false, Needs a run, This run could not tell",
    "17.0.2, true, Ok, Never used",
    "25.0.21, true, Ok, Never used"
  })
  void aStrictRunVouchesForItsPermitOnlyIfItSawEveryCall(
      String jdk, boolean sawIndirect, String state, String ofThePermit) {
    List<String> unused = List.of("invoke-cleaner");
    Conclusion conclusion =
        Conclusion.on(
            jvm()
                .jdk(jdk)
                .strict(unused, unused)
                .with(Trait.SEES_INDIRECT_CALLS, sawIndirect)
                .assess());

    assertThat(conclusion.headline()).startsWith(state);
    assertThat(conclusion.notes())
        .last()
        .asString()
        .startsWith(ofThePermit)
        .endsWith("invoke-cleaner");
  }

  @ParameterizedTest
  @CsvSource({"17.0.2, NEEDS_A_RUN", "'21.0.1, 25', NEEDS_A_RUN", "25.0.21, OK"})
  void aStoredRunOfAnEarlierReleaseSawNothingBeforeJdk23(String jdk, State state)
      throws IOException {
    Path file = folder.resolve("r.json");
    Files.writeString(
        file,
        Samples.written(jvm().jdk(jdk).report(), file).replace("seesIndirectCalls", "unknown"));

    assertThat(new Assessment(Reports.merge(List.of(file))).state()).isEqualTo(state);
  }

  @Test
  void anOverriddenDenyIsSaid() {
    assertThat(Reports.summary(jvm().with(Trait.DENY_OVERRIDDEN, true).report()))
        .contains("You asked for deny");
    assertThat(Reports.summary(jvm().report())).doesNotContain("You asked for deny");
  }

  @Test
  void aProbableBugIsSaidFirstAndWhatLaterJdksNeedIsListed() throws IOException {
    Conclusion conclusion = Conclusion.on(new Assessment(Samples.onALaterJdk()));

    assertThat(conclusion.headline())
        .isEqualTo(
            "Needs a fix: probably a bug on this JDK, in db-9.jar. A boolean is stored over d.Page.owner, of type Object.");
    assertThat(conclusion.notes())
        .anyMatch(
            note ->
                note.endsWith(
                    "--enable-final-field-mutation=ALL-UNNAMED --add-opens=java.base/java.util=ALL-UNNAMED"));
    assertThat(conclusion.command()).doesNotContain("final-field");
    assertThat(Samples.written(Samples.onALaterJdk(), folder.resolve("r.txt")))
        .containsSubsequence(
            "Findings: ok",
            "c.Codec.access (Source.java:2): getObject",
            "2 calls on a.Order.date",
            "[flat-field]")
        .containsPattern("codec.jar .* ok .in this run.");
  }

  @Test
  void aFlatFieldThatWasRefusedNeedsAFixAndTakesNoPermit() {
    Site site = linked("a.jar", "a.A", 1, "getObject");
    Reason flat = new Reason("flat-field", "", "");
    Assessment report =
        jvm()
            .calls(
                Samples.access(site, flat, "a.A.x", Call.End.CHECKED, null, 1),
                Samples.access(site, flat, "a.A.y", Call.End.REFUSED, null, 1))
            .assess(site);

    assertThat(report.findings)
        .extracting(Finding::subjects, Finding::state)
        .containsExactlyInAnyOrder(tuple("a.A.x", State.OK), tuple("a.A.y", State.NEEDS_A_FIX));
    assertThat(report.permit()).isNull();
  }

  @ParameterizedTest
  @CsvSource({"FENCE, true", "UNSAFE, false"})
  void aFailureCountsIfItMayHideCallsOfUnsafeWhateverSitesTheClassHas(RuleId failed, boolean passes)
      throws IOException {
    String cause = "The rule " + failed.label() + " is left out: it failed.";
    Failure failure = new Failure("a.jar", "f.Fenced", cause, "Exclude it.", Set.of(failed), true);
    Report report =
        new Report(List.of(), List.of(Samples.keptFence("a.jar")), List.of(failure), null);
    Reports.write(report, folder.resolve("r.json"));

    assertThat(Check.of(report, null).passed()).isEqualTo(passes);
    assertThat(Check.of(Reports.merge(List.of(folder.resolve("r.json"))), null).passed())
        .isEqualTo(passes);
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
