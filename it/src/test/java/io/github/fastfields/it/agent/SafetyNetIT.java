package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_25;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.Counter;
import io.github.fastfields.it.agent.programs.Indirect;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SafetyNetIT {
  @TempDir Path folder;

  @Test
  void letsIndirectCallsThroughAndNamesTheirCallers() throws Exception {
    Path file = folder.resolve("report.json");
    Jvm jvm = Jvm.on(JDK_25).deny().agent("report=" + file);
    assertThat(jvm.run(Indirect.class, "1").silently()).isEqualTo("allow 123\n");
    String name = Indirect.class.getName();
    assertThat(JsonReport.read(file).netCalls())
        .map(call -> call.get("class") + "." + call.get("method") + " " + call.get("operation"))
        .containsExactlyInAnyOrder(
            name + ".byReflection getInt",
            name + ".byHandle getIntVolatile",
            name + "$Hidden.getAsInt getAndAddInt");
  }

  @Test
  void needsNoReportAndNoOtherFlag() throws Exception {
    assertThat(Jvm.on(JDK_25).agent().run(Indirect.class, "1").silently()).isEqualTo("allow 123\n");
  }

  @Test
  void stopsWatchingAHotMethodAndSaysSo() throws Exception {
    Path file = folder.resolve("report.json");
    Jvm jvm = Jvm.on(JDK_25).deny().agent("report=" + file);
    assertThat(jvm.run(Indirect.class, "100000").silently()).isEqualTo("allow 123\n2\n");
    JsonReport report = JsonReport.read(file);
    assertThat(report.run().get("unwatched").toString()).isEqualTo("[\"getIntVolatile\"]");
    assertThat(report.netCalls())
        .hasSize(3)
        .allSatisfy(call -> assertThat(Long.parseLong(call.get("count"))).isBetween(1L, 5000L));
  }

  @Test
  void underStrictTheRuntimeMakesThemAndLibrariesSeeTheSameJvm() throws Exception {
    Path file = folder.resolve("report.json");
    Jvm jvm = Jvm.on(JDK_25).deny().agent("strict=true", "report=" + file);
    assertThat(jvm.run(Indirect.class, "100000").silently()).isEqualTo("allow 123\n2\n");

    JsonReport report = JsonReport.read(file);
    assertThat(report.run().get("safetyNet").getAsBoolean()).isFalse();
    assertThat(report.lastResorts()).isEmpty();
    assertThat(report.netCalls())
        .map(call -> call.get("method"))
        .containsExactlyInAnyOrder("byReflection", "byHandle", "getAsInt");
  }

  @Test
  void underStrictAJdkThatWouldWarnIsSilent() throws Exception {
    assertThat(Jvm.on(JDK_25).agent("strict=true").run(Indirect.class, "1").silently())
        .isEqualTo("allow 123\n");
  }

  @Test
  void withoutLinkingOnlyKnownFieldsAreRewrittenAndNothingIsInTheWay() throws Exception {
    Path file = folder.resolve("report.json");
    Jvm jvm = Jvm.on(JDK_25).deny().agent("link=false", "report=" + file);
    assertThat(jvm.run(Counter.class).silently()).isEqualTo("42\n");

    JsonReport report = JsonReport.read(file);
    assertThat(report.outcomes("unsafe", Counter.class.getName())).containsOnly("direct");
    assertThat(report.sites())
        .filteredOn(site -> site.get("outcome").equals("kept"))
        .singleElement()
        .asString()
        .contains("faster-on-unsafe");
    assertThat(report.json().get("verdict").getAsString()).isNotEqualTo("needs-default-mode");
  }

  @Test
  void withoutC2TheDefaultModeKeepsWhatWouldNeedAVarHandle() throws Exception {
    Path file = folder.resolve("report.json");
    Jvm jvm = Jvm.on(JDK_25).deny().flags("-XX:TieredStopAtLevel=1");
    assertThat(jvm.agent("link=false", "report=" + file).run(Counter.class).silently())
        .isEqualTo("42\n");

    assertThat(JsonReport.read(file).sites())
        .filteredOn(site -> site.get("class").equals(Counter.class.getName()))
        .extracting(site -> site.get("operation") + " " + site.get("outcome"))
        .containsExactly("getAndAddInt kept", "getIntVolatile direct");
  }

  @Test
  void anExcludedClassIsUntouchedAndSilent() throws Exception {
    Path file = folder.resolve("report.json");
    Path dump = folder.resolve("dump");
    Jvm jvm =
        Jvm.on(JDK_25).deny().agent("excludes=*.programs.*", "report=" + file, "dump=" + dump);
    assertThat(jvm.run(Counter.class).silently()).isEqualTo("42\n");
    assertThat(dump).isEmptyDirectory();
    JsonReport report = JsonReport.read(file);
    assertThat(report.outcomes("unsafe", "")).containsOnly("kept");
    assertThat(report.netCalls()).hasSize(3);
  }

  @Test
  void theCheckIsFoundByItsShapeAndNotItsName() throws Exception {
    Path patch = folder.resolve("patch");
    Files.createDirectories(patch.resolve("sun/misc"));
    Map<String, String> home = Map.of("java.home", JDK_25.home().toString());
    try (FileSystem image = FileSystems.newFileSystem(URI.create("jrt:/"), home)) {
      Path unsafe = image.getPath("/modules/jdk.unsupported/sun/misc/Unsafe.class");
      String renamed =
          Files.readString(unsafe, ISO_8859_1).replace("beforeMemoryAccess", "beforeMemoryAccezz");
      Files.writeString(patch.resolve("sun/misc/Unsafe.class"), renamed, ISO_8859_1);
    }
    Jvm jvm = Jvm.on(JDK_25).deny().flags("--patch-module=jdk.unsupported=" + patch).agent();
    assertThat(jvm.run(Indirect.class, "1").silently()).isEqualTo("allow 123\n");
  }
}
