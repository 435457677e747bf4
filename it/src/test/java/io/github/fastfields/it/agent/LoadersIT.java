package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_25;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.Counter;
import io.github.fastfields.it.agent.programs.Loaders;
import io.github.fastfields.it.agent.programs.Plugin;
import io.github.fastfields.it.agent.programs.Unsafes;
import io.github.fastfields.it.subject.BytesLoader;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

class LoadersIT {
  @TempDir Path folder;

  @Test
  void servesLoadersThatSeeNothingOfTheClassPath() throws Exception {
    Jvm jvm = Jvm.on(JDK_25).deny().agent("strict=true");
    assertThat(jvm.run(Loaders.Isolated.class).silently()).isEqualTo("42\n42\n");
  }

  @Test
  void servesTheBootLoader() throws Exception {
    Jvm jvm = Jvm.on(JDK_25).deny().flags("-Xbootclasspath/a:" + Jvm.TEST_CLASSES);
    assertThat(jvm.agent("strict=true").run(Counter.class).silently()).isEqualTo("42\n");
  }

  @Test
  void leavesAClassThatItCannotReadToTheJvmAndReportsIt() throws Exception {
    Path file = folder.resolve("report.json");
    Output output = Jvm.on(JDK_25).agent("report=" + file).run(Loaders.DefinesBadClasses.class);
    assertThat(output.out()).isEqualTo("UnsupportedClassVersionError\nClassFormatError\n");
    assertThat(output.err().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("120", "Upgrade fastfields."),
            line -> assertThat(line).contains("malformed"));
    assertThat(JsonReport.read(file).failures()).isNotEmpty();
  }

  @ParameterizedTest
  @EnumSource
  void aRewrittenClassCanBeRetransformedAndHotSwapped(Jdk jdk) throws Exception {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest.getMainAttributes().putValue("Premain-Class", Loaders.Redefines.class.getName());
    manifest.getMainAttributes().putValue("Can-Redefine-Classes", "true");
    manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
    Path debugger = folder.resolve("debugger.jar");
    new JarOutputStream(Files.newOutputStream(debugger), manifest).close();
    Jvm jvm = Jvm.on(jdk).deny().agent("strict=true").flags("-javaagent:" + debugger);
    assertThat(jvm.run(Loaders.Redefines.class).silently()).isEqualTo("42\n44\n46\n2\n2\n4\n");
  }

  @ParameterizedTest
  @CsvSource({"JDK_17, link=false", "JDK_25, link=false", "JDK_25, strict=true"})
  void firstUseAsksTheApplicationsLoaderForNothing(Jdk jdk, String mode) throws Exception {
    Path file = folder.resolve("report.json");
    Jvm jvm = Jvm.on(jdk).deny().agent(mode, "report=" + file);
    assertThat(jvm.run(Loaders.Watches.class).silently()).isEqualTo("1500\n");
    assertThat(JsonReport.read(file).outcomes("unsafe", Plugin.class.getName())).contains("direct");
  }

  @Test
  void theAgentsJarMayBeOverwrittenWhileItRuns() throws Exception {
    Path copy = Files.copy(Jvm.FASTFIELDS_JAR, folder.resolve("agent.jar"));
    Path file = folder.resolve("report.json");
    Jvm jvm = Jvm.on(JDK_25).deny().flags("-javaagent:" + copy + "=strict=true,report=" + file);
    assertThat(jvm.run(Loaders.Upgrades.class, copy.toString()).silently()).isEqualTo("1500\n");
    assertThat(JsonReport.read(file).outcomes("unsafe", Plugin.class.getName()))
        .containsOnly("direct", "linked");
  }

  @ParameterizedTest
  @ValueSource(strings = {"java", "jdk"})
  void anApplicationsModuleMayBeNamedLikeTheJdks(String prefix) throws Exception {
    Path jar = folder.resolve(prefix + "-queue-1.0.jar");
    try (JarOutputStream out = new JarOutputStream(Files.newOutputStream(jar))) {
      for (Class<?> type : List.of(Counter.class, Unsafes.class)) {
        out.putNextEntry(new JarEntry(Type.getInternalName(type) + ".class"));
        out.write(BytesLoader.onClassPath(Type.getInternalName(type)));
      }
    }
    Path file = folder.resolve("report.json");
    Jvm jvm = Jvm.on(JDK_25).deny().agent("strict=true", "report=" + file);
    String main = prefix + ".queue/" + Counter.class.getName();
    assertThat(
            Output.of(
                    jvm.command("--add-modules=jdk.unsupported", "-p", jar.toString(), "-m", main))
                .silently())
        .isEqualTo("42\n");
    assertThat(JsonReport.read(file).outcomes("unsafe", Counter.class.getName()))
        .containsOnly("direct");
  }

  /** Loads a class that has the name of one in the first release's runtime, twice. */
  public static final class MeetsFirstRuntime {
    public static void main(String[] args) throws Exception {
      byte[] bytes = Files.readAllBytes(Path.of(args[0]));
      for (int copy = 0; copy < 2; copy++) {
        new BytesLoader(name -> name.endsWith("CallShape") ? bytes : null)
            .loadClass("shaded.runtime.table.CallShape");
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "strict=true"})
  void theFirstReleasesRuntimeIsPointedOutOnce(String options) throws Exception {
    ClassWriter empty = new ClassWriter(0);
    empty.visit(Opcodes.V17, 0, "shaded/runtime/table/CallShape", null, "java/lang/Object", null);
    Path file = Files.write(folder.resolve("class"), empty.toByteArray());
    Output output = Jvm.on(JDK_25).agent(options).run(MeetsFirstRuntime.class, file.toString());
    assertThat(output.exit()).isZero();
    assertThat(output.err().lines())
        .singleElement()
        .asString()
        .contains("test-classes", "can lose data");
  }

  /** Prints what the application can reach. */
  public static final class Probe {
    public static void main(String[] args) {
      Counter.main(args);
      System.out.println(Object.class.getModule().isOpen("java.lang", Probe.class.getModule()));
      System.out.println(
          Object.class.getModule().isExported("jdk.internal.misc", Probe.class.getModule()));
    }
  }

  @ParameterizedTest
  @EnumSource
  void opensNothingToTheApplication(Jdk jdk) throws Exception {
    assertThat(Jvm.on(jdk).agent("link=true").run(Probe.class).silently())
        .isEqualTo("42\nfalse\nfalse\n");
  }
}
