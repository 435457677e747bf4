package io.github.fastfields.bench.runner;

import java.io.IOException;
import java.util.Locale;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The command line of {@code benchmarks.jar}. */
@Command(
    name = "benchmarks",
    description = "Measures code without and with the fastfields agent.",
    sortOptions = false,
    abbreviateSynopsis = true,
    usageHelpWidth = 100,
    scope = ScopeType.INHERIT,
    subcommands = {
      SpeedCommand.class,
      StartupCommand.class,
      ProgramsCommand.class,
      DrawCommand.class
    })
public final class Main {
  @Option(
      names = {"-h", "--help"},
      usageHelp = true,
      scope = ScopeType.INHERIT,
      description = "Show this help.")
  boolean help;

  private Main() {}

  public static void main(String[] args) {
    Locale.setDefault(Locale.ROOT);
    System.exit(
        new CommandLine(new Main())
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setExecutionExceptionHandler(
                (failure, command, parsed) -> {
                  if (failure instanceof BenchException) {
                    command.getErr().println(failure.getMessage());
                  } else if (failure instanceof IOException) {
                    command.getErr().println(failure);
                  } else {
                    throw failure;
                  }
                  return 1;
                })
            .execute(args));
  }
}
