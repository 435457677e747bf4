package io.github.fastfields.it.reports;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.github.fastfields.it.subject.TheUnsafe;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FleetIT {
  @TempDir Path folder;

  @Test
  void aKilledJvmLeavesAWholeReportOfWhatRan() throws Exception {
    Path file = folder.resolve("r.json");
    Process jvm =
        Jvm.on(Jdk.JDK_25)
            .deny()
            .agent("report=" + file, "interval=1s")
            .command(FreesAndWaits.class)
            .start();
    KilledJvm.onceItReportsALastResort(jvm, file);

    assertThat(JsonReport.read(file).json().get("permit").getAsString())
        .isEqualTo("permit=invoke-cleaner@" + Wrapper.class.getName().replace('$', '?'));
  }

  @Test
  void thePrintedPermitLetsTheRunPassAndTheCallerAboveAWrapperIsNamed() throws Exception {
    Path file = folder.resolve("r.json");
    Jvm.on(Jdk.JDK_25).deny().agent("report=" + file, "interval=1h").run(Frees.class).silently();
    JsonReport report = JsonReport.read(file);
    String permit = report.json().get("permit").getAsString();

    assertThat(report.json().get("command").getAsString()).contains("strict=true," + permit);
    assertThat(report.lastResorts())
        .singleElement()
        .satisfies(
            use -> assertThat(use.get("calledFrom")).startsWith(Frees.class.getName() + ".main("));
    assertThat(Jvm.on(Jdk.JDK_25).deny().agent("strict=true").run(Frees.class).exit()).isNotZero();
    Jvm.on(Jdk.JDK_25)
        .deny()
        .agent("strict=true", permit, "report=" + file)
        .run(Frees.class)
        .silently();
    assertThat(JsonReport.read(file).json().get("standing").getAsString()).isEqualTo("permitted");
  }

  @Test
  void eachCallerOfAWrapperGetsTheOneCauseThatApplied() throws Exception {
    Path file = folder.resolve("r.json");

    Jvm.on(Jdk.JDK_25).deny().agent("report=" + file).run(ReadsOddly.class).silently();

    assertThat(JsonReport.read(file).lastResorts())
        .extracting(
            use -> use.get("calledFrom").replaceAll(".*\\$|\\(.*", ""), use -> use.get("text"))
        .containsExactlyInAnyOrder(
            tuple("ReadsOddly.halfOfAField", "Access to part of a field."),
            tuple("ReadsOddly.padding", "Access past an array's last element."));
  }

  @ParameterizedTest
  @CsvSource({
    "interval=30s, needs report=FILE",
    "interval=0s, such as 30s",
    "interval=soon, such as 30s"
  })
  void aWrongIntervalStopsTheStart(String option, String said) throws Exception {
    Output output = Jvm.on(Jdk.JDK_25).agent(option).run(Frees.class);

    assertThat(output.exit()).isNotZero();
    assertThat(output.err()).hasLineCount(1).contains(said);
  }

  @Test
  @Tag("long")
  void aThousandReportsMergeIn256Megabytes() throws Exception {
    Path first = folder.resolve("first.json");
    Jvm.on(Jdk.JDK_25)
        .agent("report=" + first)
        .libraries("agrona")
        .run(AgentReportIT.UsesBuffers.class)
        .silently();
    String json = Files.readString(first);
    Path fleet = Files.createDirectory(folder.resolve("fleet"));
    for (int i = 0; i < 1000; i++) {
      // Each JVM has an id, and the jar at a path, of its own.
      Files.writeString(
          fleet.resolve(i + ".json"),
          json.replaceAll("\"origin\": \"(?=[^\"]*\\.jar\")", "$0/srv/" + i)
              .replaceFirst("\"ids\": \\[\\s*\"", "$0" + i));
    }
    Path merged = folder.resolve("merged.json");

    Output.of(
            Jvm.on(Jdk.JDK_17)
                .flags("-Xmx256m")
                .fastfields("merge", "--report", merged.toString(), fleet.toString()))
        .silently();

    JsonReport report = JsonReport.read(merged);
    assertThat(report.sites())
        .hasSizeGreaterThan(100)
        .hasSameSizeAs(JsonReport.read(first).sites());
    assertThat(report.lastResorts())
        .isNotEmpty()
        .allSatisfy(use -> assertThat(use).containsEntry("jvms", "1000"));
  }

  static final class Wrapper {
    static void free(ByteBuffer buffer) {
      TheUnsafe.UNSAFE.invokeCleaner(buffer);
    }

    static int getInt(Object base, long offset) {
      return TheUnsafe.UNSAFE.getInt(base, offset);
    }
  }

  static final class ReadsOddly {
    long bits;

    public static void main(String[] args) throws NoSuchFieldException {
      halfOfAField();
      padding();
    }

    private static void halfOfAField() throws NoSuchFieldException {
      Wrapper.getInt(
          new ReadsOddly(),
          TheUnsafe.UNSAFE.objectFieldOffset(ReadsOddly.class.getDeclaredField("bits")));
    }

    private static void padding() {
      Wrapper.getInt(new byte[1], TheUnsafe.UNSAFE.arrayBaseOffset(byte[].class));
    }
  }

  static final class Frees {
    public static void main(String[] args) {
      Wrapper.free(ByteBuffer.allocateDirect(8));
    }
  }

  static final class FreesAndWaits {
    public static void main(String[] args) throws IOException {
      Frees.main(args);
      System.in.read();
    }
  }
}
