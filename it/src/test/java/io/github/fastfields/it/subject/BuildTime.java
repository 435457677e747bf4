package io.github.fastfields.it.subject;

import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import io.github.fastfields.transformers.model.Target;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Runs a test program as if it had been rewritten at build time, with the runtime and no agent. */
public final class BuildTime {
  private BuildTime() {}

  /** Rewrites the program's whole package into {@code folder}. */
  public static Output run(Jvm jvm, Path folder, Class<?> program, String... arguments)
      throws IOException, InterruptedException {
    String home = program.getPackageName().replace('.', '/');
    Map<String, byte[]> classes = new HashMap<>();
    ClassFiles.read(Jvm.TEST_CLASSES.resolve(home))
        .byName()
        .forEach((name, bytes) -> classes.put(home + "/" + name, bytes));
    Path rewritten =
        new ClassFiles(classes).rewritten(Target.WITH_RUNTIME).writeTo(folder.resolve("rewritten"));
    String path =
        String.join(
            File.pathSeparator,
            rewritten.toString(),
            Jvm.TEST_CLASSES.toString(),
            Jvm.FASTFIELDS_JAR.toString());
    ProcessBuilder command = jvm.command("-cp", path, program.getName());
    command.command().addAll(List.of(arguments));
    return Output.of(command);
  }
}
