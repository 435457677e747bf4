package io.github.fastfields.cli;

import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "merge", description = "Join the JSON reports of many runs and scans into one.")
final class MergeCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(
      paramLabel = "REPORT",
      arity = "1..*",
      description = "A JSON report, or a folder of them.")
  private List<String> paths = new ArrayList<>();

  @Mixin private ReportOptions reports = new ReportOptions();

  @Override
  public Integer call() throws IOException {
    reports.check();
    List<Path> inputs = inputs();
    Report merged = Reports.merge(inputs);
    List<String> written = reports.write(merged);
    PrintWriter out = spec.commandLine().getOut();
    Reports.summary(merged).lines().forEach(out::println);
    out.println("Merged " + Words.count(inputs.size(), "report") + ".");
    written.forEach(out::println);
    return Main.DONE;
  }

  /** Each file once. The result may be none of them: it would replace one, or keep stale runs. */
  private List<Path> inputs() throws IOException {
    Map<Path, Path> byIdentity = new LinkedHashMap<>();
    for (Path path : TypedPaths.all(paths)) {
      for (Path file : Files.isDirectory(path) ? reportsIn(path) : List.of(path)) {
        byIdentity.putIfAbsent(identityOf(file), file);
      }
    }
    for (Path output : reports.files()) {
      if (byIdentity.containsKey(identityOf(output))) {
        throw new UsageException(
            output + " is both a report to merge and the result; write the result elsewhere");
      }
    }
    return List.copyOf(byIdentity.values());
  }

  private static Path identityOf(Path file) throws IOException {
    return Files.isRegularFile(file) ? file.toRealPath() : file.toAbsolutePath();
  }

  private static List<Path> reportsIn(Path folder) throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      List<Path> found =
          files
              .filter(file -> file.toString().matches("(?is).*(?<!\\.sarif)\\.json"))
              .sorted()
              .toList();
      if (found.isEmpty()) {
        throw new IOException(folder + ": it has no .json file; check the path");
      }
      return found;
    }
  }
}
