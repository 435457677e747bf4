package io.github.fastfields.cli;

import io.github.fastfields.agent.Attach;
import java.io.IOException;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "attach", description = "Start the agent in a JVM that is already running.")
final class AttachCommand implements Callable<Integer> {
  @Spec private CommandSpec spec = CommandSpec.create();

  @Parameters(index = "0", paramLabel = "PID", description = "Its process id, as jps lists it.")
  private String pid = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OPTIONS",
      description = "The agent's options, as in report=sites.html,rules=all.")
  private String options = "";

  @Override
  public Integer call() throws IOException {
    Attach.to(pid, options);
    spec.commandLine().getOut().println("Attached to process " + pid + ".");
    return Main.DONE;
  }
}
