package io.github.fastfields.bench.runner;

import io.github.fastfields.bench.programs.HttpService;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "programs",
    description = "Runs a whole program to its end: under allow, the default mode and strict=true.")
final class ProgramsCommand implements Callable<Integer> {
  private static final int JDK = 25;

  /** What Spark's launch scripts open. */
  private static final List<String> SPARK_OPENS =
      Stream.of("java.lang", "java.lang.invoke", "java.nio", "java.util", "sun.nio.ch")
          .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
          .toList();

  enum Choice {
    NETTY,
    SPARK
  }

  @Parameters(paramLabel = "netty|spark", description = "Fetch Spark first: mvn -f bench/spark.xml")
  Choice choice = Choice.NETTY;

  @Option(
      names = "--rounds",
      paramLabel = "N",
      description = "Timed runs in each mode (default: ${DEFAULT-VALUE}).")
  int rounds = 5;

  @Mixin Forking forking = new Forking();
  @Mixin Output output = new Output();

  @Override
  public Integer call() throws IOException, InterruptedException {
    Jdk jdk = forking.jdk(JDK);
    if (choice == Choice.SPARK) {
      forking.flags.addAll(SPARK_OPENS);
    }
    List<Setup> setups = new ArrayList<>(List.of(new Setup("`allow`", forking.withoutAgent(jdk))));
    setups.add(new Setup("default mode", forking.withAgentOptions(jdk)));
    setups.add(new Setup("`strict=true`", forking.withAgentOptions(jdk, "strict=true")));

    Program program = program();
    Setup.timeInTurns(setups, rounds, program, new Launcher(jdk, output.logs(), output.logs()));

    StringBuilder table = new StringBuilder("### " + program.name() + "\n\n");
    table.append(Markdown.header(List.of("Mode", "Whole run", "Speed over `allow`")));
    for (Setup setup : setups) {
      Ratio speed = Ratio.of(setups.get(0).millis(), setup.millis());
      table.append(Markdown.line(List.of(setup.name(), figure(setup), speed.toString())));
    }
    table.append(
        "\nMeasured with JDK %s on %s; `--rounds %d`.\n"
            .formatted(jdk.version(), Machine.describe(), rounds));
    Path file = output.folder().resolve("program-" + program.slug() + ".md");
    Files.writeString(file, table);
    System.out.println(table.toString().replace("±", "+-") + "Wrote " + file);
    return 0;
  }

  /** By name, since Spark is not on the runner's own class path. */
  private Program program() {
    String main = HttpService.class.getPackageName() + ".SparkJob";
    Path spark = Build.target("spark");
    if (choice == Choice.NETTY) {
      return new Program(
          "Netty HTTP service",
          classPath(Build.target("lib")),
          HttpService.class.getName(),
          List.of());
    } else if (!Files.isDirectory(spark)) {
      throw new BenchException(spark + " is missing. Fetch Spark with: mvn -f bench/spark.xml");
    }
    return new Program("Spark SQL job", classPath(spark), main, List.of());
  }

  private static String classPath(Path jars) {
    return Build.require(Build.target("classes"))
        + File.pathSeparator
        + jars
        + File.separator
        + "*";
  }

  private String figure(Setup setup) {
    double seconds = Ratio.mean(setup.millis()) / 1000;
    return choice == Choice.NETTY
        ? "%,.0f requests/s".formatted(HttpService.REQUESTS / seconds)
        : "%.1f s".formatted(seconds);
  }
}
