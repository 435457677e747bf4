package io.github.fastfields.cli;

import io.github.fastfields.offline.Rewrite;
import io.github.fastfields.report.Reports;
import io.github.fastfields.report.text.Shell;
import io.github.fastfields.report.text.Words;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "rewrite", description = "Write copies that run without the agent.")
final class RewriteCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Option(
      names = {"-o", "--out"},
      required = true,
      paramLabel = "DIR",
      description = "Required. Each input is written here under its own name.")
  private Path folder = Path.of("");

  @Mixin private Job job = new Job();

  @Override
  public Integer call() throws IOException {
    Rewrite rewrite =
        job.run(spec.commandLine(), (offline, inputs) -> offline.rewrite(inputs, folder));
    List<String> lines = new ArrayList<>();
    Reports.summaryWithoutNextStep(rewrite.report()).lines().forEach(lines::add);
    lines.add("");
    lines.addAll(job.writeReports(rewrite.report()));
    lines.add("Output: " + folder.toAbsolutePath().normalize());
    lines.addAll(rewrite.notes());
    // The command leaves out the flag for deny, so that it works on every JDK.
    List<String> command = new ArrayList<>(rewrite.javaArguments());
    if (!command.isEmpty()) {
      lines.add(
          command.contains(Rewrite.ANY_MAIN_CLASS) ? "Run it, with your main class:" : "Run it:");
      command.add(0, "java");
      lines.add("  " + Shell.command(command));
    }
    PrintWriter out = spec.commandLine().getOut();
    lines.forEach(line -> out.println(Words.printable(line)));
    return Main.DONE;
  }
}
