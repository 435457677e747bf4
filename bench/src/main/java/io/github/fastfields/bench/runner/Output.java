package io.github.fastfields.bench.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that says where results go. */
final class Output {
  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "The folder for results and logs (default: bench/target/results).")
  Path folder = Build.target("results");

  Path folder() throws IOException {
    return Files.createDirectories(folder.toAbsolutePath());
  }

  Path logs() throws IOException {
    Path logs = folder().resolve("logs");
    if (logs.toString().contains(",")) {
      throw new BenchException(
          "An agent's options cannot hold the comma in " + logs + ". Choose another --out.");
    }
    return Files.createDirectories(logs);
  }
}
