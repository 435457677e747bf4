package io.github.fastfields.it.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.InstalledJdk;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A jar with the agent inside needs no flag. */
class EmbedIT extends CommandLineBase {
  private static final String PROGRAM = QueueProgram.class.getName();

  private void embed(Object... arguments) throws Exception {
    List<Object> all = new ArrayList<>(List.of("embed"));
    all.addAll(List.of(arguments));
    fastfields(Jdk.JDK_17, all.toArray()).silently();
  }

  @Test
  void itIsSilentOnEveryJdkAndUnderDeny() throws Exception {
    programJar("app.jar", true);

    embed("--out", "new/quiet.jar", "app.jar");

    assertThat(runJar(Jvm.on(Jdk.JDK_25), "app.jar").err()).contains("terminally deprecated");
    assertThat(runJar(Jvm.on(Jdk.JDK_25).deny(), "new/quiet.jar").silently())
        .isEqualTo(QueueProgram.PRINTS);
    for (InstalledJdk jdk : InstalledJdk.all()) {
      if (jdk.feature() >= 17) {
        assertThat(runJar(Jvm.on(jdk), "new/quiet.jar").silently()).isEqualTo(QueueProgram.PRINTS);
      }
    }
  }

  @Test
  @Tag("long")
  void aSecondEmbeddingReplacesTheFirst() throws Exception {
    programJar("app.jar", true);
    String options = "strict=true,report=" + home.resolve("second.json");

    embed("--options", "report=" + home.resolve("first.json"), "-o", "once.jar", "app.jar");
    embed("--options", options, "--enable-native-access", "-o", "twice.jar", "once.jar");
    embed("--options", options, "--enable-native-access", "-o", "once.jar", "app.jar");

    assertThat(runJar(Jvm.on(Jdk.JDK_25).deny(), "twice.jar").silently())
        .isEqualTo(QueueProgram.PRINTS);
    assertThat(JsonReport.read(home.resolve("second.json")).outcomes("unsafe", "org.jctools"))
        .isNotEmpty()
        .doesNotContain("kept");
    assertThat(home.resolve("first.json")).doesNotExist();
    assertThat(entriesOf(home.resolve("twice.jar")))
        .containsExactlyEntriesOf(entriesOf(home.resolve("once.jar")));
  }

  @Test
  void aScanSeesOnlyTheApplication() throws Exception {
    bootJar();
    embed("-o", "with/boot.jar", "boot.jar");

    String with = fastfields(Jdk.JDK_17, "scan", "with/boot.jar").silently();

    assertThat(with.replace("with/", ""))
        .isEqualTo(fastfields(Jdk.JDK_17, "scan", "boot.jar").silently());
  }

  @Test
  @Tag("long")
  void embeddingAndRewritingGoTogetherInEitherOrder() throws Exception {
    programJar("app.jar", true);

    fastfields(Jdk.JDK_17, "rewrite", "-o", "a", "app.jar").silently();
    embed("-o", "b.jar", "a/app.jar");
    embed("-o", "c.jar", "app.jar");
    fastfields(Jdk.JDK_17, "rewrite", "-o", "d", "c.jar").silently();

    for (String jar : List.of("b.jar", "d/c.jar")) {
      assertThat(runJar(Jvm.on(Jdk.JDK_25), jar).silently()).isEqualTo(QueueProgram.PRINTS);
    }
  }

  @Test
  void aBootJarKeepsTheAgentAmongItsLibraries() throws Exception {
    bootJar();

    embed("--options", "report=" + home.resolve("r.json"), "-o", "quiet.jar", "boot.jar");

    assertThat(runJar(Jvm.on(Jdk.JDK_25), "quiet.jar").silently()).isEqualTo(QueueProgram.PRINTS);
    // What Boot's extract makes of it: the listed libraries, the program, and the manifest.
    Map<String, byte[]> entries = entriesOf(home.resolve("quiet.jar"));
    StringBuilder classPath = new StringBuilder();
    for (String line : new String(entries.get("BOOT-INF/classpath.idx"), UTF_8).lines().toList()) {
      Path library = Path.of(line.substring(3, line.length() - 1));
      Files.write(
          home.resolve(library.getFileName()), entries.get(line.substring(3, line.length() - 1)));
      classPath.append(library.getFileName()).append(' ');
    }
    Manifest manifest = new Manifest(new ByteArrayInputStream(entries.get(MANIFEST)));
    manifest.getMainAttributes().putValue("Main-Class", PROGRAM);
    manifest.getMainAttributes().putValue("Class-Path", classPath.toString());
    writeJar("extracted.jar", manifest, program(""));
    Files.delete(home.resolve("r.json"));
    assertThat(runJar(Jvm.on(Jdk.JDK_25), "extracted.jar").silently())
        .isEqualTo(QueueProgram.PRINTS);
    assertThat(JsonReport.read(home.resolve("r.json")).outcomes("unsafe", "org.jctools"))
        .isNotEmpty();
  }

  private void bootJar() throws IOException {
    Map<String, byte[]> entries = new TreeMap<>(entriesOf(Jvm.jars("spring-boot-loader").get(0)));
    entries.remove(MANIFEST);
    entries.put("BOOT-INF/classes/", new byte[0]);
    entries.putAll(program("BOOT-INF/classes/"));
    entries.put("BOOT-INF/lib/jctools.jar", Files.readAllBytes(JCTOOLS));
    entries.put("BOOT-INF/classpath.idx", "- \"BOOT-INF/lib/jctools.jar\"\n".getBytes(UTF_8));
    writeJar(
        "boot.jar",
        manifest(
            "Main-Class: org.springframework.boot.loader.launch.JarLauncher",
            "Start-Class: " + PROGRAM,
            "Spring-Boot-Classpath-Index: BOOT-INF/classpath.idx"),
        entries);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Built-By: test              | -o new.jar                 | has no Main-Class
          Launcher-Agent-Class: Other | -o new.jar                 | already starts the agent Other
          Main-Class: A               | -o new.jar --options stict | stict
          Main-Class: A               | -o app.jar                 | would replace the input
          Main-Class: A               | -o mine.jar                | mine.jar would be replaced
          Main-Class: A               | -o .                       | is a folder
          """)
  void whatCannotWorkIsRefusedAndNothingIsLost(String attribute, String arguments, String cause)
      throws Exception {
    writeJar(
        "app.jar",
        attribute.startsWith("Launcher")
            ? manifest(attribute, "Main-Class: A")
            : manifest(attribute),
        program(""));
    Files.writeString(home.resolve("mine.jar"), "mine");

    Output refused = fastfields(Jdk.JDK_17, (Object[]) ("embed app.jar " + arguments).split(" "));

    assertThat(refused.exit()).isEqualTo(2);
    assertThat(refused.err()).hasLineCount(1).contains(cause);
    assertThat(home.toFile().list()).containsOnly("app.jar", "mine.jar");
    assertThat(home.resolve("mine.jar")).hasContent("mine");
  }
}
