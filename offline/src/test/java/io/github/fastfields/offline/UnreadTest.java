package io.github.fastfields.offline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.model.Failure;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever is not read is named, and fails a check. */
class UnreadTest extends Workspace {
  private static final byte[] SCRIPT =
      "#!/bin/sh\nexec java -jar \"$0\"\n".getBytes(StandardCharsets.UTF_8);

  @ParameterizedTest
  @ValueSource(strings = {"code.zip", "deep/code.AAR", "code.jmod"})
  void anotherKindOfArchiveWithCodeInAFolder(String name) throws IOException {
    Path archive = counterJar("lib/" + name);
    new Zip().add("data.txt", "text").write(home.resolve("lib/data.zip"));

    Report report = scan(home.resolve("lib"));

    assertThat(report.failures()).extracting(Failure::className).containsExactly(name);
    assertThat(Check.of(report, null).passed()).isFalse();
    Report named = scan(home.resolve("lib"), archive);
    assertThat(named.failures()).isEmpty();
    assertCounterIsRewritten(named);
  }

  @Test
  void aZipWithCodeInAJar() throws IOException {
    Path jar =
        new Zip()
            .add("plugin.zip", Zip.of(Programs.COUNTER).bytes())
            .add("data.zip", new Zip().add("data.txt", "text").bytes())
            .write(home.resolve("a.jar"));

    assertThat(scan(jar).failures()).extracting(Failure::className).containsExactly("plugin.zip");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkThatLeadsNowhere() throws IOException {
    counterJar("lib/a.jar");
    Files.createSymbolicLink(home.resolve("lib/b.jar"), home.resolve("gone.jar"));

    assertThat(Check.of(scan(home.resolve("lib")), null).message())
        .contains("Check failed", "b.jar", "leads nowhere");
  }

  @Test
  void aClassThatOnlyTheInspectionCannotParse() throws IOException {
    byte[] sound =
        Programs.compile("class A { public static void main(String[] a) { int x = 0x7A7B; } }")
            .get("A.class");
    String text = new String(sound, StandardCharsets.ISO_8859_1);
    byte[] broken = text.replace("\u0011z{", "\u00fez{").getBytes(StandardCharsets.ISO_8859_1);

    Report report = scan(new Zip().add("A.class", broken).write(home.resolve("a.jar")));

    assertThat(report.failures()).extracting(Failure::className).containsExactly("A.class");
    assertThat(Check.of(report, null).passed()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "a signature of some kind"})
  void aJarBehindAScriptIsReadWhateverFollowsIt(String tail) throws Exception {
    Path jar = Files.write(home.resolve("a.jar"), SCRIPT);
    Files.write(jar, Zip.of(Programs.COUNTER).bytes(), StandardOpenOption.APPEND);
    Files.writeString(jar, tail, StandardOpenOption.APPEND);

    assertThat(Programs.runCounter(jar)).isEqualTo("count 42");
    assertCounterIsRewritten(rewrite(jar).report());
    assertThat(Programs.runCounter(out.resolve("a.jar"), runtime)).isEqualTo("count 42");
  }

  @Test
  void aCutOffJarBehindAScriptIsNotTakenForTheJarInsideIt() throws IOException {
    byte[] whole = new Zip().stored("lib/inner.jar", Zip.of(Programs.COUNTER).bytes()).bytes();
    Path jar = Files.write(home.resolve("a.jar"), SCRIPT);
    Files.write(jar, Arrays.copyOf(whole, whole.length - 30), StandardOpenOption.APPEND);

    assertThatIOException().isThrownBy(() -> scan(jar)).withMessageContaining("give an intact jar");
  }

  @Test
  void aTemporaryFolderThatCannotBeWrittenIsBlamedAndNotTheInput() throws IOException {
    Path jar =
        new Zip()
            .add("lib/inner.jar", Zip.of(Programs.COUNTER).bytes())
            .write(home.resolve("a.jar"));
    String usual = System.setProperty("java.io.tmpdir", home.resolve("none").toString());
    try {
      assertThatIOException()
          .isThrownBy(() -> scan(jar))
          .withMessageStartingWith(home.resolve("none") + ": a temporary file")
          .withMessageContaining("-Djava.io.tmpdir");
    } finally {
      System.setProperty("java.io.tmpdir", usual);
    }
  }
}
