package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_25;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.Counter;
import io.github.fastfields.it.agent.programs.Late;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Attaching, {@code install()} and {@code Launcher-Agent-Class}. */
@Timeout(300)
@Tag("long")
class LateStartIT {
  private static final String DYNAMIC = "-XX:+EnableDynamicAgentLoading";

  @TempDir Path folder;

  private Output fastfields(Jdk jdk, String... arguments) throws Exception {
    ProcessBuilder command = Jvm.on(jdk).command("-jar", Jvm.FASTFIELDS_JAR.toString());
    command.command().addAll(List.of(arguments));
    return Output.of(command.directory(folder.toFile()));
  }

  @ParameterizedTest
  @EnumSource
  void attachRewritesLoadedClassesWhoseOffsetsAreInUse(Jdk jdk) throws Exception {
    Path ready = folder.resolve("ready");
    ProcessBuilder command =
        Jvm.on(jdk).allow().flags(DYNAMIC).command(Late.Waits.class, ready.toString());
    Process target = command.redirectErrorStream(true).start();
    try {
      while (target.isAlive() && !Files.exists(ready)) {
        Thread.sleep(20);
      }
      fastfields(jdk, "attach", Long.toString(target.pid()), "report=r-%p.json").silently();
      Output again = fastfields(jdk, "attach", Long.toString(target.pid()), "strict=true");
      assertThat(again.exit()).isEqualTo(2);
      assertThat(again.err()).contains("already running");
      target.getOutputStream().close();
      String printed = new String(target.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(printed.lines()).containsExactly("42", again.err().strip(), "44");
      assertThat(target.waitFor()).isZero();
    } finally {
      target.destroyForcibly();
    }
    JsonReport report = JsonReport.read(folder.resolve("r-" + target.pid() + ".json"));
    assertThat(report.outcomes("unsafe", Counter.class.getName()))
        .containsExactly("direct", "direct");
    assertThat(report.netCalls()).isEmpty();
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void attachLeavesAProcessThatIsNoJvmAliveAndExplainsADeadOne() throws Exception {
    Process other = new ProcessBuilder("sleep", "300").start();
    String pid = Long.toString(other.pid());
    try {
      Output output = fastfields(JDK_25, "attach", pid);
      assertThat(output.exit()).isEqualTo(3);
      assertThat(output.err().lines()).singleElement().asString().contains(pid + " is not a JVM");
      assertThat(other.isAlive()).isTrue();
    } finally {
      other.destroyForcibly().waitFor();
    }
    Output dead = fastfields(JDK_25, "attach", pid);
    assertThat(dead.exit()).isEqualTo(3);
    assertThat(dead.err()).contains("no process has the id " + pid);
    assertThat(fastfields(JDK_25, "attach", "twelve").exit()).isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource
  void installServesClassesThatAreAlreadyLoaded(Jdk jdk) throws Exception {
    Path file = folder.resolve("report.json");
    Jvm jvm = Jvm.on(jdk).deny().flags(DYNAMIC).classPath(Jvm.FASTFIELDS_JAR);
    assertThat(jvm.run(Late.Installs.class, "strict=true,report=" + file).silently())
        .isEqualTo("Counter\nrefused\n42\n");
    assertThat(JsonReport.read(file).outcomes("unsafe", Counter.class.getName()))
        .containsExactly("direct", "direct");
  }

  @Test
  void installWorksFromAFolderAndMayRepeatItsPermits() throws Exception {
    Path classes = folder.resolve("classes");
    try (ZipFile jar = new ZipFile(Jvm.FASTFIELDS_JAR.toFile())) {
      for (ZipEntry entry : Collections.list(jar.entries())) {
        if (!entry.isDirectory()) {
          Path file = classes.resolve(entry.getName());
          Files.createDirectories(file.getParent());
          Files.copy(jar.getInputStream(entry), file);
        }
      }
    }
    Jvm jvm = Jvm.on(JDK_25).deny().flags(DYNAMIC, "-Djdk.attach.allowAttachSelf");
    assertThat(jvm.classPath(classes).run(Late.InstallsTwice.class).silently())
        .contains("freed")
        .doesNotContain("refused");
  }

  @ParameterizedTest
  @EnumSource
  void threadsMayInstallAtOnce(Jdk jdk) throws Exception {
    Jvm jvm =
        Jvm.on(jdk)
            .deny()
            .flags(DYNAMIC, "-Djdk.attach.allowAttachSelf")
            .classPath(Jvm.FASTFIELDS_JAR);
    assertThat(jvm.run(Late.InstallsFromThreads.class).silently()).isEqualTo("42\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"deny", "allow"})
  void theNetIsNeverAddedOnceOffsetsHaveBeenComputed(String property) throws Exception {
    Path programs = folder.resolve("programs");
    Path source = Jvm.TEST_CLASSES.resolve(Counter.class.getPackageName().replace('.', '/'));
    Path copy = Files.createDirectories(programs.resolve(Jvm.TEST_CLASSES.relativize(source)));
    for (String name : new String[] {"Counter", "Unsafes", "Late$InstallsAfterOffsets"}) {
      Files.copy(source.resolve(name + ".class"), copy.resolve(name + ".class"));
    }
    assertThat(fastfields(JDK_25, "rewrite", "--out", "out", "programs").exit()).isZero();
    String classPath =
        folder.resolve("out/programs")
            + File.pathSeparator
            + Jvm.FASTFIELDS_JAR
            + File.pathSeparator
            + Jvm.TEST_CLASSES;
    Jvm jvm = Jvm.on(JDK_25).deny().flags(DYNAMIC);
    Output output =
        Output.of(
            jvm.command("-cp", classPath, Late.InstallsAfterOffsets.class.getName(), property));
    assertThat(output.out()).as(output.err()).isEqualTo("42\ntrue " + property + "\n42\n");
    assertThat(output.err().lines()).singleElement().asString().contains("net stays off");
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void anExecutableJarCanStartTheAgent(boolean canRetransform) throws Exception {
    Manifest manifest = new Manifest();
    Attributes entries = manifest.getMainAttributes();
    entries.putValue("Manifest-Version", "1.0");
    entries.putValue("Main-Class", Counter.class.getName());
    entries.putValue("Class-Path", Jvm.FASTFIELDS_JAR.toUri() + " " + Jvm.TEST_CLASSES.toUri());
    entries.putValue("Launcher-Agent-Class", "io.github.fastfields.agent.Premain");
    entries.putValue("Can-Retransform-Classes", String.valueOf(canRetransform));
    Path jar = folder.resolve("app.jar");
    new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    assertThat(Output.of(Jvm.on(JDK_25).deny().command("-jar", jar.toString())).silently())
        .isEqualTo("42\n");
  }
}
