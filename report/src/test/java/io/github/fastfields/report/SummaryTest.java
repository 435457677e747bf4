package io.github.fastfields.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.text.Words;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SummaryTest {
  @Test
  void givesTheStateTheTableAndTheNextStep() {
    Report report =
        new Report(
            List.of(Input.of("lib/plain.jar")),
            List.of(
                Samples.direct("lib/queues.jar", "q.Queue", 1),
                Samples.linked("lib/queues.jar", "q.Queue", 2, "getInt"),
                Samples.keptFence("lib/queues.jar")),
            List.of(),
            null);

    assertThat(Reports.summary(report))
        .isEqualTo(
            """
            Needs a run: only running 1 jar can tell whether rewriting is enough.
            With the agent: every call is let through, under deny and after the removal.
            Without the agent: rewrite 1 jar.
            The removal also takes members that deny allows, used in 1 jar.

            Jar             rewritten  kept other  State
            queues.jar              2     0     1  needs a run
            plain.jar               0     0     0  ok (no Unsafe)
            Total                   2     0     1

            Next: Run your tests with a report, which gives any permit= needed:
              java -javaagent:fastfields.jar=report=run.html ...
            """);
  }

  @ParameterizedTest
  @CsvSource({"150, 200", "150, 5", "150, 0", "1000, 100", "9, 100", "12, 100", "15, 3", "0, 0"})
  void fitsOneScreen(int jars, int sitesPerJar) {
    List<String> lines = Reports.summary(Samples.large(jars, sitesPerJar)).lines().toList();

    assertThat(lines)
        .hasSizeLessThanOrEqualTo(22)
        .allMatch(line -> line.length() <= 80)
        .anyMatch(line -> line.startsWith("Next: "));
  }

  @Test
  void accountsForTheJarsThatItLeavesOut() {
    assertThat(Reports.summary(Samples.large(150, 200)))
        .contains("not enough to move 100 jars")
        .containsPattern("9\\d more jars .* needs a fix")
        .containsPattern("50 more jars +0 +0 +0")
        .containsPattern("Total +19800 +200 +0")
        .contains("of 100 jars");
  }

  @Test
  void namesAFlagThatOnlyRewrittenJarsNeedButLeavesItOutOfTheAgentsCommand() {
    String opens = "--add-opens=java.base/java.lang=ALL-UNNAMED";
    Input input = new Input("a.jar", null, List.of(opens), List.of());
    Report report =
        new Report(List.of(input), List.of(Samples.direct("a.jar", "a.A", 1)), List.of(), null);

    assertThat(Reports.summary(report))
        .containsOnlyOnce(opens)
        .containsSubsequence("ok (proven)", "strict=true ...", "Rewritten jars need", opens);
  }

  @Test
  void saysHowManyMoreJarsNeedRewriting() {
    Report report =
        Samples.scan(
            Samples.kept("a.jar", "a.A", "put", 1),
            Samples.direct("b.jar", "b.B", 1),
            Samples.linked("c.jar", "c.C", 1, "getInt"));

    assertThat(Reports.summary(report))
        .contains("Without the agent: fix 1 jar, and rewrite 2 more jars.");
  }

  @Test
  void namesCannotSteerTheTerminal() {
    assertThat(Reports.summary(Samples.named("a\u001b[2J\r\nb")))
        .contains("a?[2J??b")
        .doesNotContain("\u001b", "\r");
  }

  @ParameterizedTest
  @CsvSource({
    "false, Calls by reflection went unseen, no rewritten site",
    "true, 0 calls had no rewritten site, unseen"
  })
  void theParagraphOfAStrictRunSaysWhatItCouldSee(boolean sawAll, String said, String unsaid) {
    SampleRun strict =
        Samples.jvm().strict(List.of(), List.of()).with(Run.Trait.SEES_INDIRECT_CALLS, sawAll);

    assertThat(Reports.paragraph(strict.report())).contains(said).doesNotContain(unsaid);
  }

  @Test
  void withoutItsNextStepItKeepsAJarThatIsNamedLikeOne() {
    assertThat(
            Reports.summaryWithoutNextStep(
                Samples.scan(Samples.kept("Next: a.jar", "a.A", "put", 1))))
        .contains("\nNext: a.jar", "To fix")
        .doesNotContain("-javaagent");
  }

  @Test
  void aJarThatOnlyNamesAFieldOfTheJdkAddsItsFlagButDoesNotUseUnsafe() {
    String opens = "--add-opens=java.base/java.lang=ALL-UNNAMED";
    Input input = new Input("names.jar", null, List.of(opens), List.of());
    Report report =
        new Report(List.of(input), List.of(Samples.direct("a.jar", "a.A", 1)), List.of(), null);

    assertThat(Reports.summary(report))
        .containsPattern("names.jar .* ok .no Unsafe.")
        .contains(opens);
  }

  @Test
  void theParagraphGivesTotalsStateAndFlag() {
    assertThat(Reports.paragraph(Samples.everything()))
        .startsWith("5 Unsafe sites: 4 rewritten, 1 kept; 1 site of other rules.")
        .contains(
            "14 calls",
            "3 calls",
            "1 class failed",
            "use permit=wide-atomic@b.Buffer",
            Samples.NATIVE)
        .doesNotContain("\n");
  }

  @Test
  void digitsAreGroupedInThrees() {
    assertThat(Words.number(999)).isEqualTo("999");
    assertThat(Words.number(100_000)).isEqualTo("100,000");
    assertThat(Words.number(1_234_567)).isEqualTo("1,234,567");
  }
}
