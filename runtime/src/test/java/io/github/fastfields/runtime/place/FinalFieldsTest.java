package io.github.fastfields.runtime.place;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FinalFieldsTest {
  @ParameterizedTest
  @CsvSource({
    "--enable-final-field-mutation=ALL-UNNAMED, , true",
    "'--enable-final-field-mutation=app,ALL-UNNAMED', , true",
    "'--enable-final-field-mutation=app,runtime', runtime, true",
    "--enable-final-field-mutation=ALL-UNNAMED, runtime, false",
    "--enable-final-field-mutation=app, , false",
    "--illegal-final-field-mutation=allow, runtime, true",
    "--illegal-final-field-mutation=warn, , false",
    "--enable-native-access=ALL-UNNAMED, , false"
  })
  void theFlagMustNameTheRuntimesModule(String flag, String module, boolean enabled) {
    assertThat(FinalFields.enable(List.of("-Xmx1g", flag), module)).isEqualTo(enabled);
  }
}
