package io.github.fastfields.cli;

import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that say which reports a command writes. */
final class ReportOptions {
  @Option(
      names = "--report",
      paramLabel = "FILE",
      description = "Write a report to a .html, .json, .sarif or .txt file. Repeatable.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--source-root",
      paramLabel = "DIR",
      description = "A folder of sources, so that SARIF can point into the repository. Repeatable.")
  private List<Path> sourceRoots = new ArrayList<>();

  List<Path> files() {
    return files;
  }

  /** Refuses a wrong name or place before the long part. */
  void check() throws IOException {
    for (Path root : sourceRoots) {
      if (!Files.isDirectory(root)) {
        throw new IOException(root + ": no such folder; check --source-root");
      }
    }
    for (Path file : files) {
      Reports.probe(file);
    }
  }

  /** Writes the reports, and returns a line for each that says where it is. */
  List<String> write(Report report) throws IOException {
    List<String> lines = new ArrayList<>();
    for (Path file : files) {
      Reports.write(report, file, sourceRoots);
      lines.add("Report: " + Words.printable(file.toAbsolutePath().normalize().toString()));
    }
    return lines;
  }
}
