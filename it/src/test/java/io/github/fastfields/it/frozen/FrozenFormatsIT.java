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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each folder in {@code frozen} holds what one release made of a small program. Those files never
 * change: every later release must run the jar and read the reports. The runs' reports have {@code
 * /app} in place of the folder in which they were made.
 */
class FrozenFormatsIT {
  private static final String PROGRAM = "frozen.Till";
  private static final Path FROZEN = Jvm.TEST_CLASSES.resolve("frozen");
  private static final Path SECOND = FROZEN.resolve("0.2.0");

  @TempDir Path folder;

  static List<Path> releases() throws IOException {
    try (Stream<Path> releases = Files.list(FROZEN)) {
      return releases.sorted().toList();
    }
  }

  static List<Path> reports() throws IOException {
    try (Stream<Path> files = Files.walk(FROZEN)) {
      return files.filter(file -> file.toString().endsWith(".json")).sorted().toList();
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

  /** The names are spelt out, since the runtime's own constants could change with it. */
  @Test
  void theSecondJarMakesEveryRequestThatItsReleaseCouldWrite() throws IOException {
    String unsafe = "(Lsun/misc/Unsafe;Ljava/lang/Object;J";

    assertThat(LinkRequests.in(SECOND.resolve("rewritten.jar")))
        .contains("field", "array", "room", "prepared()Z", "member()I")
        .contains("usual(Lsun/misc/Unsafe;Ljava/lang/Object;)Z")
        .contains("reflection(Ljava/lang/reflect/Field;Ljava/lang/Object;)Ljava/lang/Object;")
        .contains("reflection(Ljava/lang/reflect/Field;Ljava/lang/Object;)J")
        .contains("reflection(Ljava/lang/reflect/Field;Ljava/lang/Object;I)Z")
        .contains("getInt" + unsafe + "JJ)J")
        .contains("getObject" + unsafe + "Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;")
        .contains("copyMemory" + unsafe + "Ljava/lang/Object;JJ)J");
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({
    "0.1.0, report.json, 1",
    "0.2.0, report.json, 2",
    "0.2.0, baseline.json, 2",
    "0.2.0, merged.json, 2"
  })
  void aReportIsStillABaseline(String release, String baseline, int findings) throws Exception {
    Path jar = FROZEN.resolve(release).resolve("original.jar");

    assertThat(fastfields("check", jar).exit()).isEqualTo(1);
    assertThat(fastfields("check", "--baseline", jar.resolveSibling(baseline), jar).silently())
        .contains("accepts " + findings);
  }

  @ParameterizedTest
  @MethodSource("releases")
  void aReaderOfItsScanCanReadTodays(Path release) throws Exception {
    Path report = folder.resolve("report.json");
    fastfields("scan", "--rules", "all", "--report", report, release.resolve("original.jar"))
        .silently();

    assertHasEveryMember(report, release.resolve("report.json"));
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "run.json        | strict=false",
        "strict-run.json | strict=true,permit=invoke-cleaner@frozen.Till"
      })
  void aReaderOfARunCanReadTodays(String frozen, String options) throws Exception {
    Path report = folder.resolve("report.json");
    Jvm jvm = Jvm.on(Jdk.JDK_25).deny().nativeAccess().agent(options, "report=" + report);
    String jar = SECOND.resolve("original.jar").toString();
    Output.of(jvm.command("-cp", jar, PROGRAM, "findings")).silently();

    assertHasEveryMember(report, SECOND.resolve(frozen));
  }

  @Tag("long")
  @ParameterizedTest
  @MethodSource("reports")
  void aMergeKeepsAReportsSitesAndCounts(Path report) throws Exception {
    Path merged = folder.resolve("merged.json");
    fastfields("merge", "--report", merged, report).silently();

    assertThat(JsonReport.read(merged).sites()).isEqualTo(JsonReport.read(report).sites());
    assertThat(countsOf(JsonReport.read(merged)))
        .containsExactlyInAnyOrderElementsOf(countsOf(JsonReport.read(report)));
  }

  @Test
  void runsAndAScanMergeToTheSameCounts() throws Exception {
    Path merged = folder.resolve("merged.json");
    fastfields(
            "merge",
            "--report",
            merged,
            SECOND.resolve("run.json"),
            SECOND.resolve("strict-run.json"),
            SECOND.resolve("baseline.json"))
        .silently();
    JsonReport frozen = JsonReport.read(SECOND.resolve("merged.json"));
    JsonReport today = JsonReport.read(merged);

    assertThat(today.sites()).isEqualTo(frozen.sites());
    assertThat(today.run().get("jvms")).isEqualTo(frozen.run().get("jvms"));
    assertThat(countsOf(today)).isNotEmpty().containsExactlyInAnyOrderElementsOf(countsOf(frozen));
    assertHasEveryMember(merged, SECOND.resolve("merged.json"));
  }

  private static List<String> countsOf(JsonReport run) {
    if (run.run() == null) {
      return List.of();
    }
    return Stream.concat(run.lastResorts().stream(), run.netCalls().stream())
        .map(call -> call.get("operation") + " " + call.get("count") + " in " + call.get("jvms"))
        .toList();
  }

  private static void assertHasEveryMember(Path todays, Path frozens) throws IOException {
    JsonObject today = JsonReport.read(todays).json();
    JsonObject frozen = JsonReport.read(frozens).json();

    assertThat(today.get("formatVersion")).isEqualTo(frozen.get("formatVersion"));
    assertThat(shapeOf(today, "").distinct().toList())
        .containsAll(shapeOf(frozen, "").distinct().toList());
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
    return Output.of(Jvm.on(Jdk.JDK_17).fastfields(arguments));
  }
}
