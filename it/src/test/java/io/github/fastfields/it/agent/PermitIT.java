package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_25;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.Cleans;
import io.github.fastfields.it.agent.programs.Trespasses;
import io.github.fastfields.it.subject.BuildTime;
import io.github.fastfields.it.subject.FutureUnsafe;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PermitIT {
  private static final String TRUSTED = Cleans.Trusted.class.getName();

  @TempDir Path folder;

  /** What {@link Cleans} prints for the outcomes of its four groups. */
  private static String printed(String outcomes) {
    return Stream.of(outcomes.split(" ", -1))
        .map(outcome -> "site %1$s\nreflection %1$s\nhandle %1$s\n".formatted(outcome))
        .collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource({
    "ill-typed, refused refused refused refused",
    "invoke-cleaner, freed refused freed refused",
    "final-field-write, refused wrote refused wrote",
    "*.Cleans$Trusted, freed wrote refused refused",
    "final-field-write@*$Trusted:invoke-cleaner@*$Other, refused wrote freed refused",
    "'invoke-cleaner,final-field-write@io.github.*', freed wrote freed wrote"
  })
  void onlyTheListedCausesAndCallersPassInEachWay(String permit, String outcomes) throws Exception {
    for (Jvm jvm : List.of(Jvm.on(JDK_25).deny(), FutureUnsafe.ALL_GONE.jvm(folder))) {
      assertThat(jvm.agent("strict=true", "permit=" + permit).run(Cleans.class).out())
          .isEqualTo(printed(outcomes));
    }
  }

  @Test
  void eachPermittedUseIsCountedWithItsCallerAndUnusedEntriesAreListed() throws Exception {
    Path file = folder.resolve("report.json");
    Jvm jvm =
        Jvm.on(JDK_25).deny().agent("strict=true", "permit=*$Trusted:ill-typed", "report=" + file);
    assertThat(jvm.run(Cleans.class).out()).isEqualTo(printed("freed wrote refused refused"));

    JsonReport report = JsonReport.read(file);
    assertThat(report.lastResorts())
        .hasSize(12)
        .allSatisfy(
            use ->
                assertThat(use)
                    .containsEntry("count", "" + Cleans.TIMES)
                    .containsEntry("refused", "" + !use.get("class").equals(TRUSTED)));
    assertThat(report.run().get("unusedPermit").toString()).isEqualTo("[\"ill-typed\"]");
  }

  @Test
  void theEntriesThatRefusalsPrintLetTheProgramPass() throws Exception {
    String errors = Jvm.on(JDK_25).deny().agent("strict=true").run(Cleans.class).err();
    String permit =
        Pattern.compile("add permit=(\\S+)")
            .matcher(errors)
            .results()
            .map(entry -> entry.group(1))
            .distinct()
            .collect(Collectors.joining(":"));

    assertThat(permit.split(":", -1))
        .hasSize(4)
        .contains("invoke-cleaner@" + TRUSTED.replace('$', '?'));
    Jvm jvm = Jvm.on(JDK_25).deny().agent("strict=true", "permit=" + permit);
    assertThat(jvm.run(Cleans.class).silently()).isEqualTo(printed("freed wrote freed wrote"));
  }

  @Test
  void aPermitForOneCauseHidesNoOtherEvenInARewrittenJarThatSeesTheInternalUnsafe()
      throws Exception {
    String mild = "permit=native-access-not-enabled:hidden-field:final-field-write";
    String causes = "not-one-field-or-element\nnot-one-field-or-element\nill-typed\n";
    Output output = Jvm.on(JDK_25).deny().agent("strict=true", mild).run(Trespasses.class);
    assertThat(output.out()).isEqualTo(causes);
    assertThat(output.err().lines())
        .hasSize(3)
        .allMatch(line -> line.contains("can corrupt the heap"));

    Jvm exported =
        Jvm.on(JDK_25).deny().flags("--add-opens=java.base/jdk.internal.misc=ALL-UNNAMED");
    assertThat(BuildTime.run(exported.agent("strict=true", mild), folder, Trespasses.class).out())
        .isEqualTo(causes);
  }

  @Test
  void aPermitThatAShellHasCutAtADollarSignIsPointedOut() throws Exception {
    String cut = "invoke-cleaner@" + Cleans.class.getName();
    Output output = Jvm.on(JDK_25).agent("strict=true", "permit=" + cut).run(Cleans.class);
    assertThat(output.out()).isEqualTo(printed("refused refused refused refused"));
    assertThat(output.err()).contains("The permit " + cut + " is for the outer class");
  }

  @ParameterizedTest
  @EnumSource
  void strictRefusesWhateverTheJdkWouldAllow(Jdk jdk) throws Exception {
    Jvm jvm = Jvm.on(jdk).allow().agent("strict=true", "permit=invoke-cleaner@*$Trusted");
    assertThat(jvm.run(Cleans.class).out()).isEqualTo(printed("freed refused refused refused"));
  }
}
