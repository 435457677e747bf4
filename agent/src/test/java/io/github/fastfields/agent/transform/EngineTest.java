package io.github.fastfields.agent.transform;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.UnrefusedMember;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineTest {
  @ParameterizedTest
  @CsvSource({
    "-Xmx1g, false",
    "-XX:TieredStopAtLevel=1, true",
    "TieredStopAtLevel=3, true",
    "-XX:TieredStopAtLevel=1 -XX:TieredStopAtLevel=4, false",
    "-XX:TieredStopAtLevel=1 -XX:-TieredCompilation, false",
    "-XX:CompilationMode=quick-only, true",
    "-Xint, true"
  })
  void theCommandLineTellsWhetherThereIsC2(String arguments, boolean lacksC2) {
    assumeFalse(System.getProperty("java.vm.info").contains("emulated-client"));
    assertThat(Engine.lacksC2(List.of(arguments.split(" ", -1)))).isEqualTo(lacksC2);
  }

  @Test
  void theFirstStageCountsTheMembersThatTheEngineWouldRestore() {
    assertThat(Operation.all()).hasSize(UnsafeCheck.CHECKED_METHODS);
    assertThat(UnrefusedMember.all())
        .hasSize(UnsafeCheck.PUBLIC_MEMBERS - UnsafeCheck.CHECKED_METHODS - 4);
  }
}
