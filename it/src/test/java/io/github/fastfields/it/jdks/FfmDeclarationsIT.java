package io.github.fastfields.it.jdks;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Output;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A runtime that was built with an old JDK alone calls the same members as any other. */
@Tag("long")
class FfmDeclarationsIT {
  private static final Path RUNTIME = Path.of("..", "runtime");

  @Test
  void theDeclarationsAreThoseOfTheRealApi(@TempDir Path declared, @TempDir Path real)
      throws Exception {
    String patch = "--patch-module=java.base=" + RUNTIME.resolve("src/ffm-declarations");
    String export = "--add-exports=java.base/java.lang.foreign=ALL-UNNAMED";

    assertThat(callsOfFfmPart(Jdk.JDK_17, declared, patch, export))
        .anyMatch(call -> call.contains("MemorySegment.reinterpret"))
        .isEqualTo(callsOfFfmPart(Jdk.JDK_25, real, "--release=22"));
  }

  private static Set<String> callsOfFfmPart(Jdk jdk, Path out, String... flags) throws Exception {
    Path annotations =
        Path.of(Nullable.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    String classPath = RUNTIME.resolve("target/classes") + File.pathSeparator + annotations;
    List<String> javac =
        new ArrayList<>(List.of(jdk.tool("javac"), "-implicit:none", "-d", out.toString()));
    javac.addAll(List.of(flags));
    run(javac, classPath, RUNTIME.resolve("src/main/java22"));
    return run(List.of(jdk.tool("javap"), "-c", "-p"), classPath, out)
        .lines()
        .filter(line -> line.matches(".*// .*java/lang/foreign/.*"))
        .map(line -> line.substring(line.indexOf("//")))
        .collect(Collectors.toSet());
  }

  private static String run(List<String> tool, String classPath, Path folder)
      throws IOException, InterruptedException {
    List<String> command = new ArrayList<>(tool);
    command.addAll(List.of("-cp", classPath));
    try (Stream<Path> files = Files.walk(folder)) {
      files.filter(Files::isRegularFile).forEach(file -> command.add(file.toString()));
    }
    return Output.of(new ProcessBuilder(command)).silently();
  }
}
