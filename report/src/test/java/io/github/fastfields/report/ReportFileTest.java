package io.github.fastfields.report;

import static io.github.fastfields.report.Samples.everything;
import static io.github.fastfields.report.Samples.written;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportFileTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "a b/c/r.JSON, formatVersion",
    "r.Html, <!DOCTYPE html>",
    "r.htm, <!DOCTYPE html>",
    "r.sarif, $schema",
    "r.SARIF.json, $schema",
    "r.json.txt, fastfields report"
  })
  void theExtensionChoosesTheFormat(String name, String start) throws IOException {
    assertThat(written(everything(), folder.resolve(name)).substring(0, 30)).contains(start);
    assertThat(folder.resolve(name).getParent().toFile().list()).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.xml", "json", "", "/"})
  void anUnknownExtensionGetsTheValidOnes(String name) {
    assertThatThrownBy(() -> Reports.checkWritable(Path.of(name)))
        .isInstanceOf(UsageException.class)
        .hasMessageEndingWith("must end in .html, .json, .sarif or .txt.");
  }

  @Test
  void aPlaceThatCannotBeWrittenIsRefusedEarlyAndLate() throws IOException {
    Path isFolder = Files.createDirectory(folder.resolve("folder.json"));
    Path belowFile = Files.createFile(folder.resolve("file")).resolve("deeper/r.json");
    Path tooLong = folder.resolve("x".repeat(300) + ".json");

    for (Path file : List.of(isFolder, belowFile, tooLong)) {
      assertThatThrownBy(() -> Reports.checkWritable(file))
          .isInstanceOf(UsageException.class)
          .hasMessageStartingWith("Cannot write the report '" + file + "': ");
      assertThatThrownBy(() -> Reports.write(everything(), file))
          .isInstanceOf(IOException.class)
          .hasMessageStartingWith("Cannot write the report '" + file + "': ");
    }
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("folder.json", "file");
  }

  @Test
  void anInterruptedWriteLeavesTheOldReport() throws IOException {
    Path file = Files.writeString(folder.resolve("r.json"), "old");

    try (Draft target = Draft.of(file)) {
      target.writer().write("half".repeat(100_000));
    }

    assertThat(file).hasContent("old");
    assertThat(folder.toFile().list()).containsExactly("r.json");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksAreFollowedAndPermissionsAreThoseOfAnyNewFile() throws IOException {
    Path real = Files.createFile(folder.resolve("real"));
    Object usual = Files.getPosixFilePermissions(real);
    Path link = Files.createSymbolicLink(folder.resolve("r.json"), real);

    Reports.write(everything(), link);

    assertThat(link).isSymbolicLink();
    assertThat(real).content().contains("formatVersion");
    assertThat(Files.getPosixFilePermissions(real)).isEqualTo(usual);
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @ValueSource(strings = {"rw-------", "rw-rw-r--", "r--r-----"})
  void aReportKeepsTheModeOfTheOneThatItReplaces(String mode) throws IOException {
    Path file = folder.resolve("r.json");
    Reports.write(Samples.scan(), file);
    Files.setPosixFilePermissions(file, PosixFilePermissions.fromString(mode));

    Reports.write(everything(), file);
    new JvmReportFile(file).write(everything());

    assertThat(file).content().contains("b.Buffer");
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file))).isEqualTo(mode);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void linksThatHaveNoTargetYetAreFollowed() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("r.json"), Path.of("second"));
    Files.createSymbolicLink(folder.resolve("second"), Path.of("new/real"));

    Reports.write(everything(), link);
    Files.delete(folder.resolve("new/real"));
    new JvmReportFile(link).write(everything());

    assertThat(link).isSymbolicLink();
    assertThat(folder.resolve("new/real")).content().contains("formatVersion");
  }

  @ParameterizedTest
  @CsvSource({
    "package.json, '{\"name\": \"fastfields\"}'",
    "index.html, <!DOCTYPE html>",
    "notes.txt, Runs well"
  })
  void aFileOfTheUsersIsNeverReplaced(String name, String content) throws IOException {
    Path file = Files.writeString(folder.resolve(name), content + "\n");

    assertThatThrownBy(() -> Reports.checkWritable(file))
        .hasMessageContainingAll(name, "no report of fastfields");
    assertThatThrownBy(() -> Reports.write(everything(), file))
        .hasMessageContainingAll(name, "no report of fastfields");
    assertThat(file).hasContent(content);
    assertThat(folder.toFile().list()).containsExactly(name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.txt", "r.json", "r.html", "r.sarif"})
  void aReportOfEachFormatIsReplaced(String name) throws IOException {
    Reports.write(Samples.scan(), folder.resolve(name));

    assertThat(written(everything(), folder.resolve(name))).contains("b.Buffer");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1 jar was not fully read. Runs with the agent, under deny too. For strict=true,",
        "Runs under deny without fastfields: no call that it refuses was found.",
        "No verdict: 2 jars were not fully read."
      })
  void aTextReportOfAnEarlierReleaseIsReplaced(String headline) throws IOException {
    assertThat(written(everything(), Files.writeString(folder.resolve("r.txt"), headline + "\n")))
        .contains("b.Buffer");
  }

  @Test
  void jvmsWithOneProcessIdKeepAReportEach() throws IOException {
    long pid = ProcessHandle.current().pid();
    for (int jvm = 0; jvm < 3; jvm++) {
      JvmReportFile file = new JvmReportFile(folder.resolve("%p.sarif.json"));
      assertThat(file.write(everything())).isEqualTo(file.write(everything()));
    }

    assertThat(folder.toFile().list())
        .containsExactlyInAnyOrder(
            pid + ".sarif.json", pid + "-2.sarif.json", pid + "-3.sarif.json");
  }

  @Test
  void aJvmReplacesAnEarlierRunsReportButNotThatOfAJvmBesideIt() throws IOException {
    Path name = folder.resolve("r.json");
    Reports.write(Samples.scan(), name);
    JvmReportFile first = new JvmReportFile(name);
    JvmReportFile second = new JvmReportFile(name);

    assertThat(first.write(everything())).isEqualTo(name);
    assertThat(second.write(Samples.permitted()))
        .hasFileName("r-2.json")
        .content()
        .contains("i.Parker");
    assertThat(name).content().contains("b.Buffer");
    assertThat(List.of(first.isDisplaced(), second.isDisplaced())).containsExactly(false, true);
  }

  @Test
  void theEarlyCheckLoadsNoLibraryLinksNoLambdaAndLeavesNothing() throws Exception {
    String log = fork("-Xlog:class+load", ChecksEarly.class);

    assertThat(log.substring(log.indexOf(ChecksEarly.class.getName())))
        .contains(Draft.class.getName())
        .doesNotContain(
            "gson", "objectweb", "LambdaForm", "$$Lambda", "sun.nio.ch.IOUtil", "Random source");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void everyFormatIsWrittenWithJavaBaseAlone() throws Exception {
    assertThat(fork("--limit-modules=java.base", WritesAll.class)).isEmpty();
    assertThat(folder.toFile().list()).hasSize(4);
  }

  private String fork(String flag, Class<?> main) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of(flag, "-cp", System.getProperty("java.class.path"), main.getName()));
    command.add(folder.toString());
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  static final class ChecksEarly {
    public static void main(String[] args) {
      Reports.checkWritable(Path.of(args[0], "new", "r.html"));
      new JvmReportFile(Path.of(args[0], "%p.json"));
    }
  }

  static final class WritesAll {
    public static void main(String[] args) throws IOException {
      for (String name : List.of("r.txt", "r.json", "r.html", "r.sarif")) {
        Reports.write(everything(), Path.of(args[0], name));
      }
    }
  }
}
