package io.github.fastfields.bench.runner;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** One way to start a program, and the wall time of each of its runs. */
record Setup(String name, List<String> flags, List<Double> millis) {
  Setup(String name, List<String> flags) {
    this(name, flags, new ArrayList<>());
  }

  /** Runs each setup once a round, and starts each round with the next one. */
  static void timeInTurns(List<Setup> setups, int rounds, Program program, Launcher launcher)
      throws IOException, InterruptedException {
    if (rounds < 1) {
      throw new BenchException("--rounds must be at least 1.");
    }
    for (int round = 0; round < rounds; round++) {
      for (int turn = 0; turn < setups.size(); turn++) {
        Setup setup = setups.get((round + turn) % setups.size());
        setup.millis.add(launcher.millis(program, setup.flags));
      }
    }
  }
}
