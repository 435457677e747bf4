package io.github.fastfields.it.company;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Images that lack modules, and class archives. */
@Tag("long")
class RuntimeImageIT {
  @TempDir Path folder;

  @Test
  void aJlinkImageNeedsOnlyInstrumentAndUnsupported() throws Exception {
    Path image = folder.resolve("image");
    String modules = "java.instrument,jdk.unsupported";
    Output.of(
            new ProcessBuilder(
                Jdk.JDK_25.tool("jlink"), "--add-modules", modules, "--output", image.toString()))
        .silently();
    Jvm strict = Shops.strictly(Jvm.on(Jdk.JDK_25), folder);
    Jvm withNet = Jvm.on(Jdk.JDK_25).deny().agent("report=" + Shops.reportIn(folder));

    for (Jvm jvm : List.of(strict, withNet)) {
      ProcessBuilder command = jvm.libraries("jctools-core").command(Shop.class);
      command.command().set(0, image.resolve("bin").resolve("java").toString());

      assertThat(Output.of(command).silently()).isEqualTo(Shop.OUTPUT);
      Shops.assertRewritten(folder);
    }
  }

  static final class Hello {
    public static void main(String[] arguments) {
      System.out.println("hello");
    }
  }

  @ParameterizedTest
  @EnumSource
  void aProgramWithoutUnsafesModuleStillRuns(Jdk jdk) throws Exception {
    Jvm jvm =
        Jvm.on(jdk)
            .flags("--limit-modules", "java.instrument")
            .agent("report=" + Shops.reportIn(folder));

    assertThat(jvm.run(Hello.class).silently()).isEqualTo("hello\n");
    assertThat(JsonReport.read(Shops.reportIn(folder)).sites()).isEmpty();
  }

  /** The manual's recipe. */
  @ParameterizedTest
  @EnumSource
  void anArchiveFromAClassListIsUsedInSilence(Jdk jdk) throws Exception {
    Path jar = Shops.jar(folder.resolve("shop.jar"), Map.of(), Shops.entriesOf("", Shops.CLASSES));
    String classPath = jar + File.pathSeparator + Shops.JCTOOLS;
    String[] program = {"-cp", classPath, Shop.class.getName()};
    Path list = folder.resolve("shop.classes");
    String archive = "-XX:SharedArchiveFile=" + folder.resolve("shop.jsa");
    Path log = folder.resolve("classes.log");
    Jvm listing = Jvm.on(jdk).flags("-XX:DumpLoadedClassList=" + list);
    assertThat(Output.of(listing.command(program)).exit()).isZero();
    Jvm dumping = Jvm.on(jdk).flags("-Xshare:dump", "--add-modules=java.instrument", archive);
    dumping.flags("-XX:SharedClassListFile=" + list);
    assertThat(Output.of(dumping.command("-cp", classPath)).exit()).isZero();

    Jvm jvm = Jvm.on(jdk).deny().agent().flags("-Xshare:on", archive);
    jvm.flags("-Xlog:class+load:file=" + log);

    assertThat(Output.of(jvm.command(program)).silently()).isEqualTo(Shop.OUTPUT);
    assertThat(Files.readAllLines(log))
        .anyMatch(line -> line.matches(".* org.jctools.* shared objects file.*"));
  }

  /** The archive holds the original classes, and the JVM must not prefer them. */
  @ParameterizedTest
  @EnumSource
  void classesInAnAppCdsArchiveAreRewritten(Jdk jdk) throws Exception {
    Path jar = Shops.jar(folder.resolve("shop.jar"), Map.of(), Shops.entriesOf("", Shops.CLASSES));
    Path archive = folder.resolve("shop.jsa");
    Path log = folder.resolve("classes.log");
    String[] program = {"-cp", jar + File.pathSeparator + Shops.JCTOOLS, Shop.class.getName()};
    // An agent adds this module, and the JVM complains of any difference from the archive.
    String instrument = "--add-modules=java.instrument";
    Jvm training = Jvm.on(jdk).allow().nativeAccess().flags(instrument);
    Output.of(training.flags("-XX:ArchiveClassesAtExit=" + archive).command(program)).silently();

    Jvm jvm =
        Shops.strictly(Jvm.on(jdk), folder)
            .flags("-Xshare:on", "-XX:SharedArchiveFile=" + archive)
            .flags("-Xlog:class+load:file=" + log);

    assertThat(Output.of(jvm.command(program)).silently()).endsWith(Shop.OUTPUT);
    Shops.assertRewritten(folder);
    assertThat(Files.readAllLines(log))
        .as("a class of the program that came from the archive")
        .anyMatch(
            line -> line.matches(".* (org.jctools|io.github).* shared objects file \\(top.*"));
  }
}
