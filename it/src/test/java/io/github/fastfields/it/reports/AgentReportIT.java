package io.github.fastfields.it.reports;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.agrona.BufferUtil;
import org.agrona.concurrent.UnsafeBuffer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AgentReportIT {
  @TempDir Path folder;

  @Test
  void everyFormatTellsWhatOnlyTheRunKnows() throws Exception {
    String[] reports =
        Stream.of("r.json", "r.txt", "r.html", "r.sarif")
            .map(name -> "report=" + folder.resolve(name))
            .toArray(String[]::new);

    Jvm.on(Jdk.JDK_25).agent(reports).libraries("agrona").run(UsesBuffers.class).silently();

    JsonReport report = JsonReport.read(folder.resolve("r.json"));
    assertThat(report.json().get("verdict").getAsString()).isEqualTo("needs-default-mode");
    assertThat(report.json().get("flags").toString()).contains("--enable-native-access");
    assertThat(report.sites())
        .filteredOn(site -> site.get("survivesDeny").equals("false"))
        .singleElement()
        .satisfies(
            site ->
                assertThat(site)
                    .containsAllEntriesOf(
                        Map.of(
                            "method", "compareAndSetLong",
                            "sourceFile", "UnsafeBuffer.java",
                            "reasonCode", "wide-or-misaligned-atomic",
                            "met", "[\"byte[]\"]")));
    for (String name : folder.toFile().list()) {
      assertThat(folder.resolve(name))
          .content()
          .contains("compareAndSetLong", "org.agrona.BufferUtil", "native memory");
    }
    assertThat(folder.toFile().list()).hasSize(reports.length);
  }

  @Test
  void aReportThatCannotBeWrittenLeavesTheExitCodeAloneAndNoFile() throws Exception {
    Path report = folder.resolve("r.html");

    Output output =
        Jvm.on(Jdk.JDK_25).agent("report=" + report).run(TakesThePlace.class, report.toString());

    assertThat(output.exit()).isEqualTo(7);
    assertThat(output.err()).contains("Cannot write the report", "it is a folder").hasLineCount(1);
    assertThat(folder.toFile().list()).containsExactly("r.html");
    assertThat(report).isEmptyDirectory();
  }

  @Test
  void aRunThatDiedIsNotSaidToWork() throws Exception {
    assertThat(headlineOfARunThatDies("rules=default"))
        .endsWith("Whether the program worked is not known.");
  }

  @Test
  void withoutTheUnsafeRuleARunIsNotOk() throws Exception {
    assertThat(headlineOfARunThatDies("rules=fence"))
        .startsWith("Needs a run: the rule 'unsafe' was off");
  }

  private String headlineOfARunThatDies(String rules) throws Exception {
    Path report = folder.resolve("r.json");
    Output output = Jvm.on(Jdk.JDK_25).agent(rules, "report=" + report).run(Dies.class);
    assertThat(output.exit()).isEqualTo(1);
    return JsonReport.read(report).json().get("headline").getAsString();
  }

  /** Is given no argument, so main ends with an uncaught exception. */
  static final class Dies {
    public static void main(String[] args) {
      System.out.println(args[0]);
    }
  }

  static final class UsesBuffers {
    public static void main(String[] args) {
      new UnsafeBuffer(new byte[8]).compareAndSetLong(0, 0, 1);
      ByteBuffer direct = ByteBuffer.allocateDirect(8);
      UnsafeBuffer buffer = new UnsafeBuffer(direct);
      buffer.putInt(0, 1);
      BufferUtil.free(direct);
    }
  }

  static final class TakesThePlace {
    public static void main(String[] args) throws IOException {
      Files.createDirectory(Path.of(args[0]));
      System.exit(7);
    }
  }
}
