package io.github.fastfields.cli;

import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "check",
    description = "Fail on what needs a fix, and list the jars that need a run.")
final class CheckCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = "--baseline",
      paramLabel = "FILE",
      description = "An earlier JSON report. Only what it lacks fails the check.")
  private @Nullable Path baseline;

  @Mixin private Job job = new Job();

  @Override
  public Integer call() throws IOException {
    Report report =
        job.run(
            spec.commandLine(),
            (offline, inputs) -> {
              // Refuses a bad baseline before the long part.
              Check.of(Job.NOTHING, baseline);
              return offline.scan(inputs);
            });
    // Before the reports are written, since one of them may replace the baseline.
    Check check = Check.of(report, baseline);
    List<String> written = job.writeReports(report);
    PrintWriter out = spec.commandLine().getOut();
    check.message().lines().forEach(out::println);
    written.forEach(out::println);
    return check.passed() ? Main.DONE : Main.FOUND;
  }
}
