package io.github.fastfields.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SummaryTest {
  @Test
  void givesTheVerdictTheTableAndTheNextStep() {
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
            Runs with the agent, under deny too. For strict=true, a run must decide.
            Without the agent: rewrite the jars; for 1, only a run under deny can decide.
            After the removal: runs with the agent. 1 jar uses other deprecated members.

            Jar             direct linked  kept other  Verdict
            queues.jar           1      1     0     1  a run must decide
            plain.jar            0      0     0     0  does not use Unsafe
            Total                1      1     0     1

            Next: Run your tests on JDK 23 or later; the report gives any permit= needed:
              java -javaagent:fastfields.jar=report=fastfields.html \\
              --sun-misc-unsafe-memory-access=deny ...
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
        .contains("100 jars are in the way of deny")
        .containsPattern("9\\d more jars .* in the way")
        .containsPattern("50 more jars +0 +0 +0 +0")
        .containsPattern("Total +19800 +0 +200 +0")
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
        .containsSubsequence("ready, as proven", "=deny ...", "Rewritten jars need", opens);
  }

  @Test
  void namesCannotSteerTheTerminal() {
    assertThat(Reports.summary(Samples.named("a\u001b[2J\r\nb")))
        .contains("a?[2J??b")
        .doesNotContain("\u001b", "\r");
  }

  @ParameterizedTest
  @CsvSource({
    "warn, calls by reflection go unseen, no rewritten site",
    "deny, 0 calls had no rewritten site, unseen"
  })
  void theParagraphOfAStrictRunSaysWhatItCouldSee(String mode, String said, String unsaid) {
    Run strict = new Run("25", mode, true, false, true, List.of(), List.of(), List.of(), List.of());

    assertThat(Reports.paragraph(new Report(List.of(), List.of(), List.of(), strict)))
        .contains(said)
        .doesNotContain(unsaid);
  }

  @Test
  void withoutItsNextStepItKeepsAJarThatIsNamedLikeOne() {
    assertThat(
            Reports.summaryWithoutNextStep(
                Samples.scan(Samples.kept("Next: a.jar", "a.A", "put", 1))))
        .contains("\nNext: a.jar", "In the way")
        .doesNotContain("-javaagent");
  }

  @Test
  void aJarThatOnlyNamesAFieldOfTheJdkAddsItsFlagButDoesNotUseUnsafe() {
    String opens = "--add-opens=java.base/java.lang=ALL-UNNAMED";
    Input input = new Input("names.jar", null, List.of(opens), List.of());
    Report report =
        new Report(List.of(input), List.of(Samples.direct("a.jar", "a.A", 1)), List.of(), null);

    assertThat(Reports.summary(report))
        .containsPattern("names.jar .* does not use Unsafe")
        .contains(opens);
  }

  @Test
  void theParagraphGivesTotalsVerdictAndFlag() {
    assertThat(Reports.paragraph(Samples.everything()))
        .startsWith("5 Unsafe sites: 1 direct, 3 linked, 1 kept; 1 site of other rules.")
        .contains(
            "14 calls",
            "3 calls",
            "1 class failed",
            "add permit=wide-atomic@b.Buffer",
            Samples.NATIVE)
        .doesNotContain("\n");
  }
}
