package io.github.fastfields.cli;

import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;
import picocli.CommandLine.UnmatchedArgumentException;

/** The command line of {@code fastfields.jar}. */
@Command(
    name = "fastfields",
    description = "Moves bytecode from sun.misc.Unsafe to supported API.",
    subcommands = {
      ScanCommand.class,
      RewriteCommand.class,
      EmbedCommand.class,
      CheckCommand.class,
      MergeCommand.class,
      AttachCommand.class
    },
    scope = ScopeType.INHERIT,
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    sortOptions = false,
    abbreviateSynopsis = true,
    exitCodeListHeading = "%nExit codes:%n",
    exitCodeList = {
      "0:Done.",
      "1:check found something.",
      "2:Wrong usage.",
      "3:Unreadable input, a failed write, or a failed attach."
    })
public final class Main {
  static final int DONE = 0;
  static final int FOUND = 1;
  static final int WRONG_USAGE = 2;
  static final int FAILED = 3;

  static final class Version implements IVersionProvider {
    @Override
    public String[] getVersion() {
      String version = Main.class.getPackage().getImplementationVersion();
      return new String[] {"fastfields " + Objects.requireNonNullElse(version, "(not packaged)")};
    }
  }

  private Main() {}

  public static void main(String[] arguments) {
    System.exit(run(commandLine(), arguments));
  }

  static CommandLine commandLine() {
    CommandLine commandLine =
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .registerConverter(Path.class, TypedPaths::one)
            .setParameterExceptionHandler((wrong, arguments) -> explain(wrong))
            .setExecutionExceptionHandler((problem, command, parsed) -> explain(problem, command));
    commandLine.addSubcommand(new CommandLine.HelpCommand());
    commandLine
        .getCommandSpec()
        .usageMessage()
        .footer(
            "",
            "Start with:    java -jar fastfields.jar scan --report fastfields.html app.jar",
            "As an agent:   java -javaagent:fastfields.jar -jar app.jar");
    return commandLine;
  }

  static int run(CommandLine commandLine, String... arguments) {
    if (arguments.length == 0) {
      commandLine.usage(commandLine.getErr());
      return WRONG_USAGE;
    }
    try {
      return commandLine.execute(ArgumentFiles.expand(arguments));
    } catch (IOException | UsageException | InvalidPathException inArgumentFile) {
      return explain(inArgumentFile, commandLine);
    } catch (OutOfMemoryError full) {
      return fail(commandLine, "out of memory; give java a larger -Xmx, or fewer inputs", FAILED);
    }
  }

  private static int explain(ParameterException wrong) {
    CommandLine command = wrong.getCommandLine();
    String message = wrong.getMessage();
    if (wrong instanceof UnmatchedArgumentException unknown
        && !unknown.getSuggestions().isEmpty()) {
      message += " (did you mean " + unknown.getSuggestions().get(0) + "?)";
    }
    String help = command.getParent() == null ? "--help" : command.getCommandName() + " --help";
    return fail(command, message + "; see " + help, WRONG_USAGE);
  }

  private static int explain(Exception problem, CommandLine command) {
    String message = String.valueOf(problem.getMessage());
    if (problem instanceof UsageException) {
      return fail(command, message, WRONG_USAGE);
    }
    if (problem instanceof InvalidPathException unnamable) {
      return fail(command, TypedPaths.explain(unnamable), FAILED);
    }
    if (problem instanceof IOException) {
      return fail(command, message, FAILED);
    }
    // Picocli's own answer would be 1, which a build would take for a finding.
    problem.printStackTrace(command.getErr());
    return fail(command, "this is a bug in fastfields; please report it", FAILED);
  }

  private static int fail(CommandLine command, String message, int exitCode) {
    PrintWriter err = command.getErr();
    err.println("fastfields: " + Words.printable(message));
    err.flush();
    return exitCode;
  }
}
