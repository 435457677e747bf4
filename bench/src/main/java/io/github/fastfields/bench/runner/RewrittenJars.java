package io.github.fastfields.bench.runner;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.openjdk.jmh.runner.CompilerHints;

/** The benchmarks and their libraries after {@code rewrite}, for forks that have no agent. */
record RewrittenJars(Path folder, Path report) {
  static RewrittenJars make(Path fastfields, Jdk jdk, Path logs)
      throws IOException, InterruptedException {
    Path own = Files.createTempDirectory(Files.createDirectories(logs), "rewritten");
    RewrittenJars jars = new RewrittenJars(own.resolve("jars"), own.resolve("report.json"));
    Path log = own.resolve("rewrite.log");
    ProcessBuilder rewrite =
        new ProcessBuilder(
            jdk.java(),
            "-jar",
            Build.require(fastfields).toString(),
            "rewrite",
            "--out=" + jars.folder,
            "--report=" + jars.report,
            Build.target("benchmarks.jar").toString(),
            Build.target("lib").toString());
    if (rewrite.redirectErrorStream(true).redirectOutput(log.toFile()).start().waitFor() != 0) {
      throw new BenchException("The benchmarks could not be rewritten. See " + log);
    }
    return jars;
  }

  /**
   * Must come last among a fork's flags. JMH adds its own class path, which would win, so these end
   * with a main class that takes the rest as arguments.
   */
  List<String> flags() {
    List<String> flags = new ArrayList<>(List.of("@" + folder.resolve("fastfields.args")));
    CompilerHints.addCompilerHints(flags);
    String classPath =
        folder.resolve("benchmarks.jar")
            + File.pathSeparator
            + folder.resolve("fastfields-runtime.jar");
    flags.addAll(List.of("-cp", classPath, RewrittenJars.class.getName()));
    return flags;
  }

  /** Starts JMH's fork, whose class, host and port are the last three arguments. */
  public static void main(String[] arguments) throws ReflectiveOperationException {
    int at = arguments.length - 3;
    var main = Class.forName(arguments[at]).getMethod("main", String[].class);
    main.setAccessible(true);
    main.invoke(null, (Object) Arrays.copyOfRange(arguments, at + 1, arguments.length));
  }
}
