package io.github.fastfields.bench.runner;

import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;

/** A logarithmic scale of ratios, on which half as fast is as far from 1 as twice as fast. */
record Axis(double low, double high, double left, double width) {
  private static final double MARGIN = 1.12;
  private static final double LEAST_TICK_GAP = 30;

  /** In the order in which they are given room. */
  private static final List<Double> TICKS =
      List.of(1.0, 10.0, 0.1, 100.0, 2.0, 0.5, 5.0, 0.2, 20.0, 50.0, 0.05, 1.5, 0.7, 0.3, 3.0);

  static Axis covering(DoubleStream ratios, double left, double width) {
    DoubleSummaryStatistics range =
        DoubleStream.concat(ratios, DoubleStream.of(0.7, 1.5)).summaryStatistics();
    return new Axis(range.getMin() / MARGIN, range.getMax() * MARGIN, left, width);
  }

  double x(double ratio) {
    double within = Math.max(low, Math.min(high, ratio));
    return left + width * Math.log(within / low) / Math.log(high / low);
  }

  List<Double> ticks() {
    List<Double> ticks = new ArrayList<>();
    for (double tick : TICKS) {
      if (tick >= low
          && tick <= high
          && ticks.stream().allMatch(other -> Math.abs(x(other) - x(tick)) >= LEAST_TICK_GAP)) {
        ticks.add(tick);
      }
    }
    return ticks;
  }
}
