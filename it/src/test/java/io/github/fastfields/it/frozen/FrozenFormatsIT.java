package io.github.fastfields.it.frozen;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonPrimitive;
import io.github.fastfields.it.subject.BuildTime;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each folder in {@code frozen} holds what one release made of a small program. Those files never
 * change: every later release must run the jar and read the report.
 */
class FrozenFormatsIT {
  private static final String PROGRAM = "frozen.Till";

  @TempDir Path folder;

  static List<Path> releases() throws IOException {
    try (Stream<Path> releases = Files.list(Jvm.TEST_CLASSES.resolve("frozen"))) {
      return releases.toList();
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsRewrittenJarRunsOnTodaysRuntime(Path release) throws Exception {
    fastfields("rewrite", "--out", folder, release.resolve("original.jar")).silently();
    String classPath =
        release.resolve("rewritten.jar")
            + File.pathSeparator
            + folder.resolve("fastfields-runtime.jar");
    String expected = Files.readString(release.resolve("expected.txt")).replace("\r\n", "\n");

    for (Jvm jvm :
        List.of(
            Jvm.on(Jdk.JDK_17),
            Jvm.on(Jdk.JDK_25).allow(),
            Jvm.on(Jdk.JDK_25).deny(),
            Jvm.on(Jdk.JDK_25).deny().agent("rules=all"),
            Jvm.on(Jdk.JDK_25).deny().agent("rules=all", "strict=true"))) {
      ProcessBuilder command = jvm.nativeAccess().command("-cp", classPath, PROGRAM);

      assertThat(Output.of(command).silently()).as("%s", command.command()).isEqualTo(expected);
    }
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsReportIsStillABaseline(Path release) throws Exception {
    Path jar = release.resolve("original.jar");

    assertThat(fastfields("check", jar).exit()).isEqualTo(1);
    assertThat(fastfields("check", "--baseline", release.resolve("report.json"), jar).silently())
        .contains("accepts 1");
  }

  @ParameterizedTest
  @MethodSource("releases")
  void aReaderOfItsReportCanReadTodays(Path release) throws Exception {
    Path report = folder.resolve("report.json");
    fastfields("scan", "--rules", "all", "--report", report, release.resolve("original.jar"))
        .silently();
    JsonObject frozen = JsonReport.read(release.resolve("report.json")).json();
    JsonObject today = JsonReport.read(report).json();

    assertThat(today.get("formatVersion")).isEqualTo(frozen.get("formatVersion"));
    assertThat(shapeOf(today, "").toList()).containsAll(shapeOf(frozen, "").toList());
  }

  @ParameterizedTest
  @MethodSource("releases")
  void itsReportCanBeMerged(Path release) throws Exception {
    Path merged = folder.resolve("merged.json");
    fastfields("merge", "--report", merged, release.resolve("report.json")).silently();

    assertThat(JsonReport.read(merged).sites())
        .isEqualTo(JsonReport.read(release.resolve("report.json")).sites());
  }

  /** The path and type of each value. */
  private static Stream<String> shapeOf(JsonElement json, String path) {
    if (json.isJsonObject()) {
      return json.getAsJsonObject().entrySet().stream()
          .flatMap(entry -> shapeOf(entry.getValue(), path + "." + entry.getKey()));
    }
    if (json.isJsonArray()) {
      return Stream.concat(
          Stream.of(path + "[]"),
          json.getAsJsonArray().asList().stream().flatMap(item -> shapeOf(item, path + "[]")));
    }
    JsonPrimitive value = json.getAsJsonPrimitive();
    return Stream.of(path + (value.isString() ? " text" : value.isNumber() ? " number" : " flag"));
  }

  static class Parent {
    byte small;
    long wide;
    Object reference;
    static int shared;
  }

  static final class Child extends Parent {
    int number;
    short half;
    boolean flag;
    double fraction;
    static Object other;

    public static void main(String[] arguments) {
      for (Class<?> type : List.of(Parent.class, Child.class)) {
        for (Field field : type.getDeclaredFields()) {
          long offset =
              Modifier.isStatic(field.getModifiers())
                  ? UNSAFE.staticFieldOffset(field)
                  : UNSAFE.objectFieldOffset(field);
          System.out.print(field.getName() + "=" + offset + " ");
        }
      }
    }
  }

  /** Runtimes of different releases in one JVM pass these to each other. */
  @Test
  void computedOffsetsStayTheSame() throws Exception {
    Jvm jvm = Jvm.on(Jdk.JDK_25).flags("-XX:+UseCompressedOops", "-Xmx64m").deny();
    assertThat(BuildTime.run(jvm, folder, Child.class).silently())
        .isEqualTo(
            "small=12 wide=16 reference=24 shared=512"
                + " number=28 half=14 flag=13 fraction=32 other=512 ");
  }

  private static Output fastfields(Object... arguments) throws Exception {
    Stream<Object> all = Stream.concat(Stream.of("-jar", Jvm.FASTFIELDS_JAR), Stream.of(arguments));
    return Output.of(Jvm.on(Jdk.JDK_17).command(all.map(Object::toString).toArray(String[]::new)));
  }
}
