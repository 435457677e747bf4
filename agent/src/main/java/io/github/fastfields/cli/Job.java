package io.github.fastfields.cli;

import io.github.fastfields.offline.Offline;
import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.RuleId;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The inputs and options that {@code scan}, {@code rewrite} and {@code check} share. */
final class Job {
  interface Step<T> {
    T run(Offline offline, List<Path> inputs) throws IOException;
  }

  static final Report NOTHING = new Report(List.of(), List.of(), List.of(), null);

  @Parameters(
      paramLabel = "PATH",
      arity = "1..*",
      description = "A jar, war, class file, class folder, folder of jars, or class path.")
  private List<String> paths = new ArrayList<>();

  @Mixin private ReportOptions reports = new ReportOptions();

  @Option(
      names = "--rules",
      paramLabel = "A:B",
      description = "The rules to apply, by name; also 'default' and 'all'.")
  private List<String> rules = new ArrayList<>();

  @Option(
      names = "--includes",
      paramLabel = "A:B",
      description = "Rewrite only the classes that match, as in 'com.example.*'.")
  private List<String> includes = new ArrayList<>();

  @Option(names = "--excludes", paramLabel = "A:B", description = "Leave alone those that match.")
  private List<String> excludes = new ArrayList<>();

  @Option(
      names = {"-cp", "--class-path"},
      paramLabel = "PATH",
      description = "Where else to look up classes. These are not rewritten or reported.")
  private List<String> classPath = new ArrayList<>();

  @Option(
      names = "--self-contained",
      description = "Rewrite only what needs no runtime: the result names only JDK types.")
  private boolean selfContained;

  @Option(
      names = "--drop-signatures",
      description = "Rewrite signed jars too, which removes their signatures.")
  private boolean dropSignatures;

  @Option(
      names = "--use-internal-api",
      description =
          "Export jdk.internal.misc to the class path, so that the runtime has real offsets and"
              + " the last resort, and the JDK never warns.")
  private boolean useInternalApi;

  /** Checks all options, then takes the step, with progress if a terminal is watching. */
  <T> T run(CommandLine command, Step<T> step) throws IOException {
    Options options = Options.of(rules, includes, excludes);
    if (!options.rules().contains(RuleId.UNSAFE)) {
      if (command.getCommandName().equals("check")) {
        throw new UsageException(Check.NEEDS_UNSAFE_RULE);
      }
      command.getErr().println("fastfields: warning: " + Check.NEEDS_UNSAFE_RULE);
    }
    reports.check();
    List<Path> lookUps = TypedPaths.all(classPath);
    for (Path entry : lookUps) {
      if (!Files.exists(entry)) {
        throw new IOException(entry + ": no such file or folder; check --class-path");
      }
    }
    Offline.Settings settings =
        new Offline.Settings(selfContained, useInternalApi, dropSignatures, false, lookUps);
    List<Path> inputs = TypedPaths.all(paths);
    T result;
    PrintWriter terminal =
        Ansi.AUTO.enabled() ? command.getErr() : new PrintWriter(Writer.nullWriter());
    try (ProgressLine progress = new ProgressLine(terminal, System::nanoTime)) {
      result = step.run(new Offline(options, settings, progress), inputs);
    }
    for (Path input : inputs) {
      // A mistyped or unbuilt folder would otherwise pass for a clean one.
      if (Files.isDirectory(input) && !holdsCode(input)) {
        String warning = "fastfields: warning: " + input + " has no classes or jars";
        command.getErr().println(Words.printable(warning));
      }
    }
    return result;
  }

  private static boolean holdsCode(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      return files.anyMatch(file -> file.toString().matches("(?is).*\\.(class|[jwe]ar)"));
    }
  }

  /** Writes the reports, and returns a line for each that says where it is. */
  List<String> writeReports(Report report) throws IOException {
    return reports.write(report);
  }
}
