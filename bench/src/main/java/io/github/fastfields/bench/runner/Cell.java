package io.github.fastfields.bench.runner;

import io.github.fastfields.bench.Column;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One row measured in one column. Each list holds a score for each round.
 *
 * @param beside the row's other ways to do the work, by name
 * @param jdk the exact version
 * @param conditions the machine and the settings
 */
record Cell(
    String row,
    Column column,
    String jdk,
    String conditions,
    List<Score> before,
    List<Score> after,
    Map<String, List<Score>> beside) {

  /** What one fork measured, per operation. */
  record Score(double nanos, double bytes) {}

  /** Speed with the agent over speed without it. */
  Ratio ratio() {
    return speedOf(after);
  }

  /** Speed of one of the other ways over speed without the agent, if it was measured. */
  Optional<Ratio> speedBeside(String name) {
    return Optional.ofNullable(beside.get(name)).map(this::speedOf);
  }

  Ratio speedOf(List<Score> side) {
    return Ratio.of(nanos(before), nanos(side));
  }

  String time() {
    return figure(Ratio.mean(nanos(before))) + " → " + figure(Ratio.mean(nanos(after)));
  }

  String allocation() {
    return bytes(before) + " → " + bytes(after);
  }

  private static List<Double> nanos(List<Score> side) {
    return side.stream().map(Score::nanos).toList();
  }

  private static long bytes(List<Score> side) {
    return Math.round(Ratio.median(side.stream().map(Score::bytes).toList()));
  }

  private static String figure(double nanos) {
    return String.format(nanos < 10 ? "%.2f" : nanos < 100 ? "%.1f" : "%.0f", nanos);
  }
}
