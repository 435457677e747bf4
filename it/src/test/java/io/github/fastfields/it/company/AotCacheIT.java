package io.github.fastfields.it.company;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The ways to train an AOT cache that the manual gives. */
@Tag("long")
class AotCacheIT {
  @TempDir Path folder;

  @BeforeEach
  void packTheProgram() throws Exception {
    assumeTrue(Jdk.JDK_25.installed().feature() >= 25, "AOTCacheOutput needs JDK 25");
    Shops.jar(folder.resolve("shop.jar"), Map.of(), Shops.entriesOf("", Shops.CLASSES));
    Files.copy(Shops.JCTOOLS, folder.resolve("jctools.jar"));
  }

  @Test
  void trainedWithTheAgentItIsSilent() throws Exception {
    train(Jvm.on(Jdk.JDK_25).deny().nativeAccess().agent(), "shop.jar", "jctools.jar");

    Output output = run(Shops.strictly(Jvm.on(Jdk.JDK_25), folder), "shop.jar", "jctools.jar");

    assertThat(output.silently()).isEqualTo(Shop.OUTPUT);
    Shops.assertRewritten(folder);
  }

  @Test
  void trainedWithoutTheAgentTheDefaultModeIsSilent() throws Exception {
    train(Jvm.on(Jdk.JDK_25).flags("--add-modules=java.instrument"), "shop.jar", "jctools.jar");

    assertThat(run(Jvm.on(Jdk.JDK_25).agent(), "shop.jar", "jctools.jar").silently())
        .isEqualTo(Shop.OUTPUT);
  }

  @Test
  void trainedWithoutTheAgentItsClassesAreStillRewritten() throws Exception {
    Jvm training = Jvm.on(Jdk.JDK_25).allow().nativeAccess().flags("--add-modules=java.instrument");
    train(training, "shop.jar", "jctools.jar");

    Output output = run(Shops.strictly(Jvm.on(Jdk.JDK_25), folder), "shop.jar", "jctools.jar");

    assertThat(output.out()).isEqualTo(Shop.OUTPUT);
    assertThat(output.err()).hasLineCount(1).contains("sun.misc.Unsafe");
    Shops.assertRewritten(folder);
  }

  @Test
  void rewrittenJarsTrainAndRunUnderDeny() throws Exception {
    ProcessBuilder rewrite =
        Jvm.on(Jdk.JDK_25).fastfields("rewrite", "-o", "out", "shop.jar", "jctools.jar");
    Output.of(rewrite.directory(folder.toFile())).silently();
    String[] jars = {"out/shop.jar", "out/jctools.jar", "out/fastfields-runtime.jar"};
    train(Jvm.on(Jdk.JDK_25).deny().nativeAccess(), jars);

    assertThat(run(Jvm.on(Jdk.JDK_25).deny().nativeAccess(), jars).silently())
        .isEqualTo(Shop.OUTPUT);
  }

  private void train(Jvm jvm, String... jars) throws Exception {
    Output output = start(jvm.flags("-XX:AOTCacheOutput=shop.aot"), jars);
    assertThat(output.exit()).as("exit code, after %s", output).isZero();
  }

  private Output run(Jvm jvm, String... jars) throws Exception {
    Output output =
        start(jvm.flags("-XX:AOTCache=shop.aot", "-Xlog:class+load:file=classes.log"), jars);
    assertThat(Files.readAllLines(folder.resolve("classes.log")))
        .as("a class of the library that came from the cache, after %s", output)
        .anyMatch(line -> line.contains(" org.jctools.") && line.contains("shared objects file"));
    return output;
  }

  private Output start(Jvm jvm, String... jars) throws Exception {
    String classPath = String.join(File.pathSeparator, jars);
    return Output.of(
        jvm.command("-cp", classPath, Shop.class.getName()).directory(folder.toFile()));
  }
}
