package io.github.fastfields.bench.runner;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how long a cell is measured. */
final class Effort {
  @Option(names = "--quick", description = "JDK 25 in C2 only, two rounds, no alternatives.")
  boolean quick;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Forks on each side of a ratio (default: 3).")
  @Nullable Integer rounds;

  @Option(
      names = "--warmups",
      paramLabel = "N",
      description = "Warm-up iterations in each fork (default: ${DEFAULT-VALUE}).")
  int warmups = 12;

  @Option(
      names = "--iterations",
      paramLabel = "N",
      description = "Measured iterations in each fork (default: ${DEFAULT-VALUE}).")
  int iterations = 12;

  @Option(
      names = "--millis",
      paramLabel = "N",
      description = "The length of an iteration (default: ${DEFAULT-VALUE}).")
  int millis = 30;

  @Option(names = "--no-alternatives", description = "Skip own paths and hand-written forms.")
  boolean noAlternatives;

  int rounds() {
    return rounds != null ? rounds : quick ? 2 : 3;
  }

  boolean alternatives() {
    return !quick && !noAlternatives;
  }

  void validate() {
    if (rounds() < 1 || iterations < 1 || millis < 1 || warmups < 0) {
      throw new BenchException(
          "--rounds, --iterations and --millis must be at least 1, and --warmups at least 0.");
    }
  }

  String describe() {
    return "`--rounds %d --warmups %d --iterations %d --millis %d`"
        .formatted(rounds(), warmups, iterations, millis);
  }
}
