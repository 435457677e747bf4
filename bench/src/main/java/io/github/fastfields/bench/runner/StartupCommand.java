package io.github.fastfields.bench.runner;

import io.github.fastfields.bench.runner.Launcher.Memory;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "startup",
    description = "Measures a program's wall time and memory beside an empty agent and JaCoCo.")
final class StartupCommand implements Callable<Integer> {
  private static final List<String> TITLES =
      List.of(
          "Agent",
          "Wall time, ms",
          "Over no agent",
          "Over the empty agent",
          "Retained heap, MB",
          "Metaspace, MB",
          "Classes");

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "MAIN_CLASS",
      description = "Your own program, in place of the hello world and the Guava program.")
  @Nullable String mainClass;

  @Parameters(index = "1..*", paramLabel = "ARG", description = "Its arguments, after --.")
  List<String> arguments = new ArrayList<>();

  @Option(
      names = {"--class-path", "-cp"},
      paramLabel = "PATH",
      description = "Its class path, as java takes it in the working folder.")
  @Nullable String classPath;

  @Option(names = "--dir", paramLabel = "DIR", description = "Its working folder.")
  Path workingFolder = Path.of(".");

  @Option(
      names = "--name",
      paramLabel = "NAME",
      description = "Its name in the table and in the table's file name.")
  @Nullable String name;

  @Option(
      names = "--jdk",
      paramLabel = "17|25",
      description = "The JDK to run on (default: ${DEFAULT-VALUE}).")
  int feature = 25;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Timed runs with each agent (default: ${DEFAULT-VALUE}).")
  int rounds = 10;

  @Option(names = "--no-jacoco", description = "Leave out JaCoCo, which takes the longest.")
  boolean noJacoco;

  @Option(
      names = "--also",
      paramLabel = "OPTIONS",
      description = "One more row, for the agent with these options. May be repeated.")
  List<String> moreOptions = new ArrayList<>();

  @Mixin Forking forking = new Forking();
  @Mixin Output output = new Output();

  @Override
  public Integer call() throws IOException, InterruptedException {
    if (!Files.isDirectory(workingFolder)) {
      throw new BenchException("--dir " + workingFolder + " is not a folder.");
    }
    Launcher launcher = new Launcher(forking.jdk(feature), workingFolder, output.logs());
    for (Program program : programs()) {
      String table = measure(program, launcher);
      Path file = output.folder().resolve("startup-%s-%d.md".formatted(program.slug(), feature));
      Files.writeString(file, table);
      System.out.println(table.replace("±", "+-") + "Wrote " + file + "\n");
    }
    return 0;
  }

  private List<Program> programs() throws IOException {
    if (mainClass == null && classPath == null) {
      return Program.builtIn();
    }
    if (mainClass == null || classPath == null) {
      throw new BenchException("A program of your own needs both --class-path and a main class.");
    }
    String title = Objects.requireNonNullElse(name, mainClass);
    return List.of(new Program(title, classPath, mainClass, arguments));
  }

  private String measure(Program program, Launcher launcher)
      throws IOException, InterruptedException {
    long rewritten = countRewrittenSites(program, launcher);
    List<Setup> setups = setups(launcher);
    List<Memory> memory = new ArrayList<>();
    // These runs come first, since they also bring every jar into the file cache.
    for (Setup setup : setups) {
      memory.add(launcher.memory(program, setup.flags()));
    }
    Setup.timeInTurns(setups, rounds, program, launcher);
    StringBuilder table = new StringBuilder("### " + program.name() + "\n\n");
    table.append(Markdown.header(TITLES));
    for (int i = 0; i < setups.size(); i++) {
      table.append(line(setups.get(i), setups, memory.get(i), memory.get(0)));
    }
    return table
        + "\nIn a run with a report, fastfields rewrote %d sites. Measured with JDK %s on %s; `--rounds %d`%s.\n"
            .formatted(
                rewritten,
                launcher.jdk().version(),
                Machine.describe(),
                rounds,
                forking.describeFlags());
  }

  /** In a run that is not timed: writing a report is no part of an ordinary start. */
  private long countRewrittenSites(Program program, Launcher launcher)
      throws IOException, InterruptedException {
    Path report = launcher.logs().resolve("startup-" + program.slug() + "-report.json");
    Files.deleteIfExists(report);
    launcher.millis(program, forking.withAgent(launcher.jdk(), "report=" + report));
    return AgentReport.read(report).sites().stream().filter(AgentReport.Site::rewritten).count();
  }

  private List<Setup> setups(Launcher launcher) throws IOException {
    Jdk jdk = launcher.jdk();
    List<Setup> setups = new ArrayList<>();
    setups.add(new Setup("none", forking.withoutAgent(jdk)));
    setups.add(new Setup("empty agent", withOtherAgent(jdk, launcher.emptyAgent())));
    setups.add(new Setup("fastfields", forking.withAgentOptions(jdk)));
    for (String options : moreOptions) {
      setups.add(new Setup("`" + options + "`", forking.withAgentOptions(jdk, options)));
    }
    if (!noJacoco) {
      setups.add(new Setup("JaCoCo", withOtherAgent(jdk, launcher.jacoco())));
    }
    return setups;
  }

  private List<String> withOtherAgent(Jdk jdk, String agent) {
    List<String> flags = forking.withoutAgent(jdk);
    flags.add(agent);
    return flags;
  }

  private static String line(Setup setup, List<Setup> all, Memory memory, Memory baselineMemory) {
    return Markdown.line(
        List.of(
            setup.name(),
            "%.0f".formatted(Ratio.mean(setup.millis())),
            Ratio.of(setup.millis(), all.get(0).millis()).toString(),
            Ratio.of(setup.millis(), all.get(1).millis()).toString(),
            megabytes(memory.heap(), baselineMemory.heap()),
            megabytes(memory.metaspace(), baselineMemory.metaspace()),
            Long.toString(memory.classes())));
  }

  private static String megabytes(long bytes, long baseline) {
    String growth = bytes == baseline ? "" : " (%+.1f)".formatted((bytes - baseline) / 1e6);
    return "%.1f%s".formatted(bytes / 1e6, growth);
  }
}
