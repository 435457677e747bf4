package io.github.fastfields.bench.runner;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/**
 * The quotient of two series that were measured in turns.
 *
 * @param value the geometric mean of each round's quotient, which cancels a machine's slow drift
 * @param error its standard error; 0 after a single round, where there is none to give
 */
record Ratio(double value, double error) {
  static Ratio of(List<Double> dividends, List<Double> divisors) {
    DescriptiveStatistics logs = new DescriptiveStatistics();
    IntStream.range(0, dividends.size())
        .forEach(round -> logs.addValue(Math.log(dividends.get(round) / divisors.get(round))));
    double value = Math.exp(logs.getMean());
    return new Ratio(value, value * logs.getStandardDeviation() / Math.sqrt((double) logs.getN()));
  }

  /** The statistic behind a ratio, so that two of these divide to give it. */
  static double mean(List<Double> values) {
    return Math.exp(values.stream().mapToDouble(Math::log).average().orElseThrow());
  }

  static double median(List<Double> values) {
    return new DescriptiveStatistics(values.stream().mapToDouble(Double::doubleValue).toArray())
        .getPercentile(50);
  }

  /** A round number, such as a tick, with no trailing zeros. */
  static String plain(double number) {
    return BigDecimal.valueOf(number).stripTrailingZeros().toPlainString();
  }

  String figure() {
    return rounded(value);
  }

  @Override
  public String toString() {
    return error == 0 ? figure() : figure() + " ± " + rounded(error);
  }

  private String rounded(double number) {
    return String.format(Locale.ROOT, value < 10 ? "%.2f" : "%.1f", number);
  }
}
