package io.github.fastfields.it.hot;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.StaleReads;
import io.github.fastfields.it.subject.BytesLoader;
import io.github.fastfields.it.subject.ClassFiles;
import io.github.fastfields.it.subject.Effort;
import io.github.fastfields.it.subject.TheUnsafe;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import io.github.fastfields.transformers.model.Target;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Type;

/**
 * Whatever profile C2 compiles a site on, memory ends up as a model says. Each seed has a JVM of
 * its own, since the JDK's methods have profiles too, and {@code -Xbatch} makes a failure repeat.
 */
class HotLoopsIT {
  /** These lose words if short copies go through the Java loop in JDK 25.0.3's segments. */
  private static final int[] KNOWN_TO_BITE = {88, 123};

  @TempDir static Path folder;

  @BeforeAll
  static void compileLoops() throws IOException {
    Path source = Files.writeString(folder.resolve("Loops.java"), Loop.sourceOfAll());
    Path classes = folder.resolve("original");
    String[] arguments = {
      "-proc:none",
      "-XDignore.symbol.file",
      "-cp",
      Jvm.TEST_CLASSES.toString(),
      "-d",
      classes.toString(),
      source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    Map<String, byte[]> others = new HashMap<>();
    for (Class<?> type : List.of(Region.class, Holder.class, TheUnsafe.class)) {
      String name = Type.getInternalName(type);
      others.put(name, BytesLoader.onClassPath(name));
    }
    ClassFiles.read(classes)
        .with(others)
        .rewritten(Target.WITH_RUNTIME)
        .writeTo(folder.resolve("rewritten"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void underStrictNoAccessLeavesItsArrayOrField(int seed) throws Exception {
    Jvm jvm =
        Jvm.on(Jdk.JDK_25)
            .deny()
            .nativeAccess()
            .agent("strict=true")
            .classPath(folder.resolve("original"));
    jvm.flags("-Xbatch", "-XX:" + (seed == 1 ? "+" : "-") + "UseCompressedOops");
    Output output = jvm.run(StrayAccesses.class, Integer.toString(seed));
    assertThat(output.out()).as(output.err()).isEqualTo("all refused\n");
  }

  @Test
  void c2NeitherFoldsNorHoistsWhatItDoesNotOnUnsafe() throws Exception {
    Path report = folder.resolve("stale.json");
    Jvm linked = Jvm.on(Jdk.JDK_25).agent("report=" + report);
    for (Jvm jvm : List.of(Jvm.on(Jdk.JDK_25).allow(), linked)) {
      assertThat(jvm.flags("-Xbatch").run(StaleReads.class).silently()).isEqualTo("2\nended\n");
    }
    assertThat(JsonReport.read(report).outcomes("unsafe", StaleReads.class.getName()))
        .containsOnly("linked");
  }

  static IntStream seeds() {
    int first = Integer.getInteger("firstSeed", 0);
    return IntStream.concat(
        IntStream.of(KNOWN_TO_BITE), IntStream.range(first, first + 8 * Effort.FACTOR));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void memoryEndsUpAsTheModelSays(int seed) throws Exception {
    Path report = folder.resolve(seed + ".json");
    Jvm jvm =
        Jvm.on(Jdk.JDK_25)
            .deny()
            .nativeAccess()
            .flags("--add-opens=java.base/java.nio=ALL-UNNAMED", "-Xbatch");
    jvm.flags(seed / 8 % 2 == 0 ? "-XX:+UseSerialGC" : "-XX:+UseG1GC");
    if (seed / 4 % 2 == 1) {
      jvm.flags(
          "-XX:+UnlockDiagnosticVMOptions",
          "-XX:+StressGCM",
          "-XX:+StressLCM",
          "-XX:+StressIGVN",
          "-XX:+StressCCP");
      jvm.flags("-XX:+StressIncrementalInlining", "-XX:StressSeed=" + seed);
    }
    List<Path> classPath = List.of(folder.resolve("original"), Jvm.TEST_CLASSES);
    switch (seed % 4) {
      case 0 -> jvm.agent("strict=true");
      case 1 -> jvm.agent("strict=true", "report=" + report);
      // Without linking, only the loops on known fields have anything rewritten.
      case 2 -> jvm.agent("link=" + (ShiftingMix.shapeOf(seed) != Loop.Shape.KNOWN_FIELD));
      default ->
          classPath = List.of(folder.resolve("rewritten"), Jvm.TEST_CLASSES, Jvm.FASTFIELDS_JAR);
    }
    String path = String.join(File.pathSeparator, classPath.stream().map(Path::toString).toList());
    ProcessBuilder command =
        jvm.command("-cp", path, ShiftingMix.class.getName(), Integer.toString(seed));

    assertThat(Output.of(command).silently()).isEqualTo("right\n");
    if (seed % 4 == 1) {
      assertThat(JsonReport.read(report).outcomes("unsafe", Loop.CLASS))
          .containsOnly("direct", "linked");
    }
  }
}
