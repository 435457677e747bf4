package io.github.fastfields.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Jar;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.State;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AdviceTest {
  @ParameterizedTest
  @CsvSource({
    "any.jar, com.lmax:disruptor:3.4.4, Upgrade to 4.0.0",
    "app.jar!/BOOT-INF/lib/disruptor-3.4.4.jar, , Upgrade to 4.0.0",
    "netty.jar, io.netty:netty-common:4.1.115.Final, Pass -Dio.netty.noUnsafe=true",
    "guava-33.4.8-jre.jar, , Upgrade to 33.5.0-jre",
    "guava-33.10.0-jre.jar, , permit=invoke-cleaner@a.A",
    "disruptor-4.0.0.jar, , permit=invoke-cleaner@a.A",
    "disruptor-extras-3.4.4.jar, , permit=invoke-cleaner@a.A",
    "disruptor-3.4.4.jar, org.other:disruptor:3.4.4, permit=invoke-cleaner@a.A"
  })
  void aJarThatNeedsAFixGetsItsLibrarysWayOutOrElseThePermit(
      String origin, String coordinates, String action) {
    Report report =
        new Report(
            List.of(new Input(origin, coordinates, List.of(), List.of())),
            List.of(Samples.linked(origin, "a.A", 1, "invokeCleaner")),
            List.of(),
            null);

    assertThat(new Assessment(report).jarsThat(State.NEEDS_A_FIX))
        .singleElement()
        .extracting(Jar::action)
        .asString()
        .contains(action);
  }

  @Test
  void adviceThatNothingDependsOnIsMarkedOptional() {
    Report report =
        Samples.scan(
            Samples.direct("disruptor-3.4.4.jar", "a.A", 1),
            Samples.kept("caffeine-2.9.3.jar", "c.C", "put", 1));

    assertThat(new Assessment(report).jars)
        .extracting(Jar::action)
        .satisfiesExactly(
            needed -> assertThat(needed).startsWith("Upgrade to 3"),
            optional -> assertThat(optional).startsWith("Optional: Upgrade to 4"));
  }

  @ParameterizedTest
  @CsvSource({"25.0.3, false", "26, true", "'25, 28-ea', true"})
  void aRunIsToldOfALibraryThatTurnsUnsafeOffOnItsJdk(String jdk, boolean told) {
    Report report =
        new Report(
            List.of(Input.of("byte-buddy-1.18.10.jar")),
            List.of(),
            List.of(),
            Samples.jvm().jdk(jdk).run());

    assertThat(Reports.paragraph(report).contains("-Dnet.bytebuddy.safe=false")).isEqualTo(told);
  }

  @Test
  void aJarThatDoesNotUseUnsafeGetsNone() {
    Report report =
        new Report(List.of(Input.of("disruptor-3.4.4.jar")), List.of(), List.of(), null);

    assertThat(new Assessment(report).jars.get(0).action()).isNull();
  }
}
