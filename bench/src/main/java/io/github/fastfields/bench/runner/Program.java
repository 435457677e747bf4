package io.github.fastfields.bench.runner;

import io.github.fastfields.bench.startup.GuavaProgram;
import io.github.fastfields.bench.startup.Hello;
import java.io.File;
import java.io.IOException;
import java.util.List;

/** A program whose start-up is measured. */
record Program(String name, String classPath, String mainClass, List<String> arguments) {

  static List<Program> builtIn() throws IOException {
    String classes = Build.require(Build.target("classes")).toString();
    String guava =
        String.join(
            File.pathSeparator,
            classes,
            Build.library("guava").toString(),
            Build.library("failureaccess").toString());
    return List.of(
        new Program("hello world", classes, Hello.class.getName(), List.of()),
        new Program("Guava program", guava, GuavaProgram.class.getName(), List.of()));
  }

  /** The name as part of a file's name. */
  String slug() {
    return name.replaceAll("\\W+", "-");
  }
}
