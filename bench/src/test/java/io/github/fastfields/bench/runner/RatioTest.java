package io.github.fastfields.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import org.junit.jupiter.api.Test;

class RatioTest {
  @Test
  void cancelsDriftThatBothSidesShare() {
    Ratio ratio = Ratio.of(List.of(1.0, 10.0, 100.0), List.of(2.0, 20.0, 200.0));
    assertThat(ratio.value()).isCloseTo(0.5, within(1e-9));
    assertThat(ratio.error()).isCloseTo(0, within(1e-9));
  }

  @Test
  void givesTheStandardErrorOfTheGeometricMean() {
    assertThat(Ratio.of(List.of(2.0, 1.0), List.of(1.0, 2.0))).hasToString("1.00 ± 0.69");
  }

  @Test
  void claimsNoErrorForOneRound() {
    assertThat(Ratio.of(List.of(3.0), List.of(2.0))).hasToString("1.50");
  }

  @Test
  void theTimesBesideARatioDivideToGiveIt() {
    List<Double> before = List.of(1.0, 9.0, 4.0);
    List<Double> after = List.of(2.0, 3.0, 50.0);
    assertThat(Ratio.mean(before) / Ratio.mean(after))
        .isCloseTo(Ratio.of(before, after).value(), within(1e-9));
  }
}
