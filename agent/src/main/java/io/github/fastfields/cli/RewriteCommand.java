package io.github.fastfields.cli;

import io.github.fastfields.offline.Rewrite;
import io.github.fastfields.report.Check;
import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.text.Shell;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.RuleId;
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
  private static final String DENY = "--sun-misc-unsafe-memory-access=deny";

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
    lines.addAll(howToRun(rewrite));
    PrintWriter out = spec.commandLine().getOut();
    lines.forEach(line -> out.println(Words.printable(line)));
    return Main.DONE;
  }

  /** The command leaves out the flag for deny, so that it works on every JDK. */
  private List<String> howToRun(Rewrite rewrite) throws IOException {
    if (rewrite.javaArguments().isEmpty()) {
      return List.of();
    }
    Report report = rewrite.report();
    List<String> lines = new ArrayList<>();
    if (!Check.of(report, null).passed()) {
      lines.add("Some Unsafe is left: deny refuses it unless the agent is there.");
    } else if (!job.usesInternalApi()
        && report.sites().stream().anyMatch(site -> site.rule() == RuleId.UNSAFE)) {
      lines.add("On JDK 23 and later, add " + DENY + " after java.");
    }
    List<String> command = new ArrayList<>(List.of("java"));
    command.addAll(rewrite.javaArguments());
    lines.add(
        command.contains(Rewrite.ANY_MAIN_CLASS) ? "Run it, with your main class:" : "Run it:");
    lines.add("  " + Shell.command(command));
    return lines;
  }
}
