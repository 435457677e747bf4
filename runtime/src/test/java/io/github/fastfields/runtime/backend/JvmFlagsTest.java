package io.github.fastfields.runtime.backend;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JvmFlagsTest {
  @ParameterizedTest
  @CsvSource({
    "--enable-final-field-mutation=ALL-UNNAMED, , true",
    "'--enable-final-field-mutation=app,ALL-UNNAMED', , true",
    "'--enable-final-field-mutation=app,runtime', runtime, true",
    "--enable-final-field-mutation=ALL-UNNAMED, runtime, false",
    "--enable-final-field-mutation=app, , false",
    "--illegal-final-field-mutation=allow, runtime, true",
    "--illegal-final-field-mutation=warn, , false",
    "--illegal-final-field-mutation=allow --illegal-final-field-mutation=warn, , false",
    "--illegal-final-field-mutation=deny --illegal-final-field-mutation=allow, , true",
    "--enable-native-access=ALL-UNNAMED, , false"
  })
  void theFlagForFinalFieldsMustNameTheModule(String flags, String module, boolean enabled) {
    assertThat(JvmFlags.enableFinalMutation(List.of(flags.split(" ", -1)), module))
        .isEqualTo(enabled);
  }

  @ParameterizedTest
  @CsvSource({
    "-Xmx1g, false",
    "-XX:NativeMemoryTracking=summary, true",
    "NativeMemoryTracking=detail -XX:Flags=file, true",
    "NativeMemoryTracking=detail -XX:Flags=file -XX:NativeMemoryTracking=off, false"
  })
  void theLastOptionForTrackingWinsAndMayComeFromAFile(String flags, boolean tracked) {
    assertThat(JvmFlags.trackNativeMemory(List.of(flags.split(" ", -1)))).isEqualTo(tracked);
  }
}
