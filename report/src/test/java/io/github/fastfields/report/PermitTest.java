package io.github.fastfields.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.Conclusion;
import io.github.fastfields.report.model.Finding;
import io.github.fastfields.report.model.Jar;
import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.State;
import io.github.fastfields.transformers.model.ClassFilter;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PermitTest {
  @TempDir Path folder;

  private static Report needing(String... classNames) {
    Call[] uses =
        Stream.of(classNames)
            .map(name -> Samples.withoutSite(name, "invoke-cleaner", false))
            .toArray(Call[]::new);
    return Samples.jvm().strict(List.of(), List.of()).calls(uses).report();
  }

  @Test
  void theNarrowestHasEachCauseOnceForEachClassAndLeavesNativeAccessToItsFlag() {
    Site site = Samples.linked("a.jar", "a.A", 1, "putInt");
    Site other = Samples.linked("a.jar", "a.A", 2, "putInt");
    Report run =
        Samples.jvm()
            .calls(
                Samples.lastResort(site, "ill-typed"),
                Samples.lastResort(site, "final-field-write"),
                Samples.lastResort(other, "ill-typed"),
                Samples.lastResort(other, "native-access-not-enabled"),
                Samples.withoutSite("b.B", "invoke-cleaner", false))
            .report(site, other);
    Assessment report = new Assessment(run);

    String permit = "permit=final-field-write@a.A:ill-typed@a.A:invoke-cleaner@b.B";

    assertThat(Conclusion.on(report).command())
        .isEqualTo(
            "java -javaagent:fastfields.jar=strict=true," + permit + " " + Samples.NATIVE + " ...");
    assertThat(report.jarsThat(State.NEEDS_A_FIX))
        .extracting(Jar::name)
        .containsExactly("a.jar", "indirect.jar");
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.txt", "r.json", "r.sarif", "r.html"})
  void everyFormatHasThePermitTheUnusedEntriesAndTheCaller(String name) throws IOException {
    assertThat(Samples.written(Samples.permitted(), folder.resolve(name)))
        .contains("permit=invoke-cleaner@i.Cleaner?1", "never.Used", "app.Main.main(Main.java:9)");
  }

  @Test
  void aPermittedLastResortIsCountedAndNeedsNoFix() {
    Assessment report = new Assessment(Samples.permitted());

    assertThat(report.findings).noneMatch(Finding::needsFix);
    assertThat(report.state()).isEqualTo(State.PERMITTED);
    assertThat(Reports.summary(Samples.permitted()))
        .contains(
            "Permitted: 1 jar still used Unsafe",
            "Never used, of the permit= that was given: never.Used");
    assertThat(Reports.paragraph(Samples.permitted()))
        .contains("2 calls took the last resort", "invoke-cleaner@i.Cleaner");
  }

  @Test
  void foldedClassesGetTheirPatternWhichStandsForItsMatchesAndAProbableBugGetsNone() {
    assertThat(new Assessment(Samples.onALaterJdk()).permit()).isEqualTo("invoke-cleaner@g.Proxy*");
    assertThat(Reports.paragraph(Samples.onALaterJdk()))
        .contains("99,000 classes are folded into g.Proxy*");
  }

  @Test
  void everyClassMayFreeBuffersOnceTheirCallersWentUnseen() {
    Call call =
        Samples.indirect("a.jar", "a.A", "free", 1, "invokeCleaner", 2001, Call.End.ON_UNSAFE);

    assertThat(
            new Assessment(Samples.jvm().calls(call).unwatched("invokeCleaner").report()).permit())
        .isEqualTo("invoke-cleaner");
  }

  @Test
  void aCauseWithAnUnseenCallerIsPermittedForEveryClass() {
    Call seen = Samples.withoutSite("a.A", "invoke-cleaner", false);
    Call like = Samples.withoutSite(Call.UNSEEN_CALLER, "invoke-cleaner", false);
    Call unseen =
        new Call(
            like.at().in(OriginNames.UNSEEN),
            like.index(),
            like.cause(),
            like.subject(),
            like.end(),
            null,
            9,
            1);
    Report report =
        Samples.jvm().calls(seen, unseen, Samples.withoutSite("a.A", "ill-typed", false)).report();

    assertThat(new Assessment(report).permit()).isEqualTo("ill-typed@a.A:invoke-cleaner");
    assertThat(Reports.summary(report)).contains("Unsafe in 1 jar.", "Some callers were not seen");
  }

  @Test
  void aLongOneIsNeverCut() {
    Report report =
        needing(
            IntStream.range(0, 30).mapToObj(i -> "org.example.Type" + i).toArray(String[]::new));

    assertThat(Reports.summary(report))
        .contains("strict=true,permit=" + new Assessment(report).permit());
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @ValueSource(
      strings = {
        "a.B$1",
        "a.B$HOME$$x",
        "a.it's",
        "a.`b`&c!",
        "a.b c,verbose=true:*@d",
        "a.\u00e9\n"
      })
  void aPastedCommandPermitsJustThatClass(String className) throws Exception {
    String command = Conclusion.on(new Assessment(needing(className))).command();
    Path script =
        Files.writeString(folder.resolve("pasted.sh"), "java() { printf %s \"$1\"; }\n" + command);
    Process shell = new ProcessBuilder("sh", script.toString()).redirectErrorStream(true).start();
    String agent = new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);

    String start = "-javaagent:fastfields.jar=strict=true,permit=invoke-cleaner@";
    assertThat(agent).startsWith(start);
    String pattern = agent.substring(start.length());
    // A start script such as Tomcat's evaluates its options once more.
    assertThat(pattern).doesNotContain(",", ":", "*", "@", "$", "`", "'", "&", " ");
    assertThat(new ClassFilter(List.of(pattern), List.of()).accepts(className)).isTrue();
  }
}
