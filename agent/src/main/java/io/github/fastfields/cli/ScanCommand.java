package io.github.fastfields.cli;

import io.github.fastfields.offline.Offline;
import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.io.PrintWriter;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(name = "scan", description = "List what uses Unsafe, and what rewriting would make of it.")
final class ScanCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();
  @Mixin private Job job = new Job();

  @Override
  public Integer call() throws IOException {
    Report report = job.run(spec.commandLine(), Offline::scan);
    List<String> written = job.writeReports(report);
    PrintWriter out = spec.commandLine().getOut();
    Reports.summary(report).lines().forEach(out::println);
    written.forEach(out::println);
    return Main.DONE;
  }
}
