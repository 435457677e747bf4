package io.github.fastfields.bench.runner;

import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(name = "draw", description = "Writes the table and the chart again from speed.json.")
final class DrawCommand implements Callable<Integer> {
  @Mixin Output output = new Output();

  @Override
  public Integer call() throws IOException {
    Results.in(output.folder()).draw(Workload.all());
    return 0;
  }
}
