package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_17;
import static io.github.fastfields.it.support.Jdk.JDK_25;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.agent.FastFields;
import io.github.fastfields.it.agent.programs.Counter;
import io.github.fastfields.it.agent.programs.PropertyReads;
import io.github.fastfields.it.agent.programs.Spy;
import io.github.fastfields.it.agent.programs.Stages;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.zip.ZipFile;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The agent leaves the JDK and the user's files as it found them. */
class NoTraceIT {
  /** The agent reads these itself, and the JDK does not remember that. */
  private static final Set<String> OUR_OWN =
      Set.of(
          "fastfields.showClassNames",
          "java.class.version",
          "java.io.tmpdir",
          "java.vm.info",
          "java.vm.name",
          "sun.misc.unsafe.memory.access");

  @TempDir Path folder;

  private Set<String> readBeforeMain(Jdk jdk, String... options) throws Exception {
    // Loading any agent's class from its jar makes the JDK read some.
    String noting = Spy.flagFor(PropertyReads.class, folder) + "=" + FastFields.class.getName();
    Jvm jvm = Jvm.on(jdk).classPath(Jvm.FASTFIELDS_JAR).flags(noting);
    for (String each : options) {
      jvm.agent(each.replace("DIR", folder.toString()));
    }
    Output output = jvm.run(PropertyReads.Program.class);
    assertThat(output.exit()).as(output.err()).isZero();
    return new TreeSet<>(output.out().lines().toList());
  }

  /** Programs set such properties first thing in main, and the JDK reads many of them only once. */
  @ParameterizedTest
  @EnumSource
  void noModeMakesTheJdkReadAPropertyBeforeMain(Jdk jdk) throws Exception {
    Set<String> expected = readBeforeMain(jdk);
    expected.addAll(OUR_OWN);
    SoftAssertions softly = new SoftAssertions();
    for (String options :
        List.of(
            "",
            "rules=all,dump=DIR/dump" + (OS.LINUX.isCurrentOs() ? "-%p" : ""),
            "strict=true,permit=a.*,verbose=true",
            "report=DIR/%p.json,report=DIR/new/r.html,interval=1h")) {
      Set<String> read = readBeforeMain(jdk, options);
      assertThat(read).as("with '%s'", options).contains("java.class.version");
      read.removeAll(expected);
      if (options.contains("DIR")) {
        // No Path can be made without it.
        read.remove("java.nio.file.spi.DefaultFileSystemProvider");
      }
      softly.assertThat(read).as("with '%s'", options).isEmpty();
    }
    softly.assertAll();
  }

  @Test
  void dumpReplacesOnlyWhatItWroteAndIsUnchanged() throws Exception {
    Path dump = folder.resolve("dump");
    Path file = dump.resolve(Stages.Tally.class.getName().replace('.', '/') + ".class");
    Jvm jvm = Jvm.on(JDK_25).agent("dump=" + dump).flags(Spy.flagFor(Spy.class, folder));
    jvm.run(Stages.Outlasts.class).silently();
    assertThat(file).isNotEmptyFile();
    jvm.run(Stages.Outlasts.class).silently();

    Files.writeString(file, "mine");
    Output output = jvm.run(Stages.Outlasts.class);

    assertThat(output.exit()).isZero();
    assertThat(output.err().lines()).singleElement().asString().contains("not overwrite " + file);
    assertThat(file).hasContent("mine");
  }

  /** As an agent, it makes the JVM pass for Java 11. */
  public static final class Java11 {
    public static void premain(String options) {
      System.setProperty("java.class.version", "55.0");
    }
  }

  @Test
  void beforeJdk17TheAgentIsSilentAndTheCommandLineSaysWhy() throws Exception {
    Jvm old = Jvm.on(JDK_17).flags(Spy.flagFor(Java11.class, folder));
    old.flags("-Xbootclasspath/a:" + Jvm.TEST_CLASSES, "-Xshare:off");
    Output command = Output.of(old.command("-jar", Jvm.FASTFIELDS_JAR.toString(), "--version"));
    assertThat(command.exit()).isEqualTo(2);
    assertThat(command.err()).startsWith("fastfields: Java 17 or later is needed");

    assertThat(old.agent("never=read").run(Counter.class).silently()).isEqualTo("42\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"agent/Premain", "agent/Embedded", "agent/FastFields", "cli/JarMain"})
  void java8CanLoadEachEntryPoint(String name) throws Exception {
    try (ZipFile jar = new ZipFile(Jvm.FASTFIELDS_JAR.toFile());
        InputStream in =
            jar.getInputStream(jar.getEntry("io/github/fastfields/" + name + ".class"))) {
      assertThat(in.readNBytes(8)[7]).isEqualTo((byte) 52);
    }
  }
}
