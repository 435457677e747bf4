package io.github.fastfields.it.load;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A rewritten site waits for no class initialiser that the original call did not wait for. */
class HandoverIT {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void anInitialiserMayWaitForAThreadThatUsesItsInstance(Jdk jdk) throws Exception {
    Path report = folder.resolve("report.json");
    Jvm rewritten = Jvm.on(jdk).deny().agent("strict=true", "report=" + report);

    for (Jvm jvm : List.of(Jvm.on(jdk).allow(), rewritten)) {
      assertThat(jvm.run(Handover.class).silently()).isEqualTo("state 1\n");
    }
    assertThat(JsonReport.read(report).outcomes("unsafe", Handover.Service.class.getName()))
        .containsOnly("linked");
  }
}
