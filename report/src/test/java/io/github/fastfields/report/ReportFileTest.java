package io.github.fastfields.report;

import static io.github.fastfields.report.Samples.everything;
import static io.github.fastfields.report.Samples.written;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fastfields.report.format.ReportFile;
import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    "r.json.txt, Runs"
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

    try (ReportFile target = ReportFile.open(file)) {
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

  @Test
  void theEarlyCheckLoadsNoLibraryLinksNoLambdaAndLeavesNothing() throws Exception {
    String log = fork("-Xlog:class+load", ChecksEarly.class);

    assertThat(log.substring(log.indexOf(ChecksEarly.class.getName())))
        .contains(ReportFile.class.getName())
        .doesNotContain("gson", "objectweb", "LambdaForm", "$$Lambda");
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
