package io.github.fastfields.offline;

import static io.github.fastfields.offline.Programs.APP;
import static io.github.fastfields.offline.Programs.COUNTER;
import static io.github.fastfields.offline.Programs.fork;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.report.model.Input;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleDescriptor;
import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.boot.loader.launch.JarLauncher;

/** Rewritten applications start as they did before, with what they need inside. */
class ApplicationTest extends Workspace {
  private static final String LINKER = RuntimeJar.LINKER + ".class";
  private static final String MAIN = "Main-Class: app.App";

  @Test
  void anExecutableJarRunsAlone() throws Exception {
    Path jar =
        Zip.withManifest(MAIN).addAll("", APP).addAll("", COUNTER).write(home.resolve("a.jar"));

    Rewrite rewrite = rewrite(jar);

    assertCounterIsRewritten(rewrite.report());
    assertThat(rewrite.javaArguments()).containsExactly("-jar", out.resolve("a.jar").toString());
    assertStable(rewrite);
    assertThat(fork("java", "-jar", Files.move(out.resolve("a.jar"), home.resolve("moved.jar"))))
        .isEqualTo("count 42");
  }

  @Test
  void anExecutableJarServesTheJarsOfItsClassPath() throws Exception {
    Path jar =
        Zip.withManifest(MAIN, "Class-Path: lib/my%20lib.jar")
            .addAll("", APP)
            .write(home.resolve("a.jar"));
    counterJar("lib/my lib.jar");

    Rewrite rewrite = rewrite(jar, home.resolve("lib"));

    assertCounterIsRewritten(rewrite.report());
    assertThat(rewrite.javaArguments()).startsWith("-jar");
    assertThat(fork("java", rewrite.javaArguments().toArray())).isEqualTo("count 42");
    assertStable(rewrite);
  }

  @Test
  void aClassPathThatIsLeftBehindIsPointedOut() throws IOException {
    Path jar =
        Zip.withManifest(MAIN, "Class-Path: lib/c.jar optional.jar")
            .addAll("", APP)
            .write(home.resolve("a.jar"));
    counterJar("lib/c.jar");

    assertThat(rewrite(jar).notes()).first().asString().contains("names lib/c.jar, which");
  }

  @Test
  void separateInputsRunOnAClassPathHoweverLong() throws Exception {
    Path classes = Programs.writeTo(home.resolve("my 'classes'"), APP);
    counterJar("libs/counter.jar");
    for (int i = 0; i < 20; i++) {
      new Zip().add("r" + i, "").write(home.resolve("libs/" + i + ".jar"));
    }

    Rewrite rewrite = rewrite(classes, home.resolve("libs"));

    assertCounterIsRewritten(rewrite.report());
    assertThat(rewrite.javaArguments()).hasSize(2).endsWith("app.App");
    assertThat(fork("java", rewrite.javaArguments().toArray())).isEqualTo("count 42");
  }

  @Test
  void aSpringBootJarGetsTheRuntimeAsOneMoreLibrary() throws Exception {
    Path launcher =
        Path.of(JarLauncher.class.getProtectionDomain().getCodeSource().getLocation().toURI());
    Map<String, byte[]> loader = Zip.read(launcher);
    loader.remove(EntryNames.MANIFEST);
    Path jar =
        Zip.withManifest(
                "Main-Class: " + JarLauncher.class.getName(),
                "Start-Class: app.App",
                "Spring-Boot-Lib: BOOT-INF/lib/",
                "Spring-Boot-Classpath-Index: BOOT-INF/classpath.idx",
                "Spring-Boot-Layers-Index: BOOT-INF/layers.idx")
            .addAll("", loader)
            .add("BOOT-INF/classes/", "")
            .addAll("BOOT-INF/classes/", APP)
            .stored("BOOT-INF/lib/c.jar", Zip.of(COUNTER).bytes())
            .add("BOOT-INF/classpath.idx", "- \"BOOT-INF/lib/c.jar\"\n")
            .add("BOOT-INF/layers.idx", "- \"dependencies\":\n  - \"BOOT-INF/lib/c.jar\"\n")
            .write(home.resolve("boot.jar"));

    Rewrite rewrite = rewrite(jar);

    Path result = out.resolve("boot.jar");
    assertCounterIsRewritten(rewrite.report());
    assertThat(rewrite.report().inputs())
        .extracting(Input::origin)
        .containsExactly(jar.toString(), jar + "!/BOOT-INF/lib/c.jar");
    assertThat(fork("java", "-jar", result)).isEqualTo("count 42");
    try (ZipFile zip = new ZipFile(result.toFile())) {
      assertThat(zip.stream().filter(entry -> entry.getName().endsWith(".jar")))
          .extracting(ZipEntry::getMethod)
          .containsExactly(ZipEntry.STORED, ZipEntry.STORED);
      assertThat(zip.getEntry(LINKER)).isNull();
    }
    String listed = "- \"BOOT-INF/lib/fastfields-runtime.jar\"\n";
    assertThat(Zip.text(result, "BOOT-INF/classpath.idx")).endsWith(listed);
    assertThat(Zip.text(result, "BOOT-INF/layers.idx"))
        .startsWith("- \"dependencies\":\n  " + listed);
    assertStable(rewrite);
  }

  @Test
  void aWarInAnEarGetsTheRuntimeInItsLibraries() throws Exception {
    byte[] war =
        new Zip()
            .addAll("WEB-INF/classes/", APP)
            .add("WEB-INF/lib/c.JAR", Zip.of(COUNTER).bytes())
            .bytes();
    Path ear = new Zip().add("web.war", war).write(home.resolve("all.ear"));

    Rewrite rewrite = rewrite(ear);

    assertCounterIsRewritten(rewrite.report());
    assertThat(rewrite.javaArguments()).isEmpty();
    assertThat(rewrite.notes()).first().asString().startsWith("Deploy ");
    Map<String, byte[]> inside = Zip.read(Zip.read(out.resolve("all.ear")).get("web.war"));
    Path lib = Programs.writeTo(home.resolve("deployed"), inside).resolve("WEB-INF/lib");
    assertThat(Programs.runCounter(lib.resolve("c.JAR"), lib.resolve(OwnFiles.RUNTIME_JAR)))
        .isEqualTo("count 42");
    assertStable(rewrite);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          <application xmlns="urn:x"><library-directory> /APP-INF/lib </library-directory></application> | APP-INF/lib/
          <application><!-- <library-directory>no</library-directory> --></application>                  | lib/
          <!DOCTYPE application SYSTEM "missing.dtd"><application/>                                      | lib/
          <application><library-directory/></application>                                                |
          <application                                                                                   |
          """)
  void anEarGetsTheRuntimeWhereItsDescriptorSays(String descriptor, String libraries)
      throws Exception {
    Path ear =
        new Zip()
            .add("META-INF/application.xml", descriptor)
            .add("ejb.jar", Zip.of(COUNTER).bytes())
            .write(home.resolve("all.ear"));

    Rewrite rewrite = rewrite(ear);

    assertCounterIsRewritten(rewrite.report());
    assertThat(rewrite.notes()).first().asString().startsWith("Deploy ");
    Path deployed = Programs.writeTo(home.resolve("deployed"), Zip.read(out.resolve("all.ear")));
    Path shared = deployed.resolve(libraries + OwnFiles.RUNTIME_JAR);
    assertThat(Files.exists(shared)).isEqualTo(libraries != null);
    assertThat(Programs.runCounter(deployed.resolve("ejb.jar"), shared)).isEqualTo("count 42");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDistributionRunsOnTheClassPathThatItsScriptLists(boolean zipped) throws Exception {
    Map<String, byte[]> files =
        Map.of(
            "app/bin/app",
            new byte[0],
            "app/lib/app.jar",
            Zip.of(APP).bytes(),
            "app/lib/c.jar",
            Zip.of(COUNTER).bytes());
    Path input =
        zipped
            ? Zip.of(files).write(home.resolve("app.zip"))
            : Programs.writeTo(home, files).resolve("app");

    Rewrite rewrite = rewrite(input);

    assertCounterIsRewritten(rewrite.report());
    assertThat(rewrite.javaArguments()).isEmpty();
    assertThat(rewrite.notes()).first().asString().startsWith(zipped ? "Unpack " : "Start ");
    assertStable(rewrite);
    Path lib =
        Programs.writeTo(
                home.resolve("installed"),
                zipped ? Zip.read(out.resolve("app.zip")) : Programs.filesIn(out))
            .resolve("app/lib");
    String listed = lib.resolve("app.jar") + File.pathSeparator + lib.resolve("c.jar");
    assertThat(fork("java", "-cp", listed, "app.App")).isEqualTo("count 42");
    assertThat(Zip.read(lib.resolve("c.jar"))).doesNotContainKey(LINKER);
  }

  @Test
  void anUnpackedWarGetsItToo() throws Exception {
    counterJar("web/WEB-INF/lib/c.jar");

    Rewrite rewrite = rewrite(home.resolve("web"));

    Path lib = out.resolve("web/WEB-INF/lib");
    assertCounterIsRewritten(rewrite.report());
    assertThat(Programs.runCounter(lib.resolve("c.jar"), lib.resolve(OwnFiles.RUNTIME_JAR)))
        .isEqualTo("count 42");
    assertStable(rewrite);
  }

  @Test
  void aWarThatHasTheRuntimeGetsNoSecond() throws IOException {
    Path war =
        new Zip()
            .addAll("WEB-INF/classes/", COUNTER)
            .add("WEB-INF/lib/fastfields-runtime-1.0.jar", RuntimeJar.bytes())
            .write(home.resolve("a.war"));

    assertCounterIsRewritten(rewrite(war).report());

    assertThat(Zip.read(out.resolve("a.war")))
        .doesNotContainKey("WEB-INF/lib/" + OwnFiles.RUNTIME_JAR)
        .containsEntry("WEB-INF/lib/fastfields-runtime-1.0.jar", RuntimeJar.bytes());
  }

  @Test
  void anExecutableModuleRunsOnTheModulePathAndAlone() throws Exception {
    Map<String, byte[]> module =
        Programs.compile(
            "module demo { requires jdk.unsupported; opens lib to java.logging; }",
            Programs.COUNTER_SOURCE);
    Path jar =
        Zip.withManifest(MAIN).addAll("", module).addAll("", APP).write(home.resolve("m.jar"));

    Rewrite rewrite = rewrite(jar);

    assertCounterIsRewritten(rewrite.report());
    assertThat(fork("java", "-p", out, "-m", "demo/app.App")).isEqualTo("count 42");
    assertThat(fork("java", "-jar", out.resolve("m.jar"))).isEqualTo("count 42");
    assertStable(rewrite);
  }

  @Test
  void aModuleIsOpenedToTheRuntimeAloneAndKeepsItsPackages() throws IOException {
    Map<String, byte[]> module =
        Programs.compile("module demo { requires jdk.unsupported; }", Programs.COUNTER_SOURCE);
    Path jar =
        Zip.withManifest("Multi-Release: true")
            .addAll("META-INF/versions/9/", Programs.only("module-info.class", module))
            .addAll("", COUNTER)
            .add("texts/a.txt", "")
            .add("native/linux/a.so", "")
            .write(home.resolve("m.jar"));

    assertCounterIsRewritten(rewrite(jar).report());

    ModuleDescriptor before = ModuleFinder.of(jar).find("demo").orElseThrow().descriptor();
    ModuleDescriptor after = ModuleFinder.of(out).find("demo").orElseThrow().descriptor();
    assertThat(after.packages()).isEqualTo(before.packages());
    assertThat(after.opens()).singleElement().hasToString("lib to [" + RuntimeJar.MODULE + "]");
  }

  @Test
  void aModuleForAJdkNewerThanAsmIsRewrittenAndKeepsItsVersion() throws IOException {
    Map<String, byte[]> module =
        Programs.compile("module demo { requires jdk.unsupported; }", Programs.COUNTER_SOURCE);
    module.values().forEach(classFile -> classFile[7] = 120);

    Rewrite rewrite = rewrite(Zip.of(module).write(home.resolve("m.jar")));

    assertCounterIsRewritten(rewrite.report());
    assertThat(rewrite.report().failures()).isEmpty();
    assertThat(Zip.text(out.resolve("m.jar"), "module-info.class")).contains(RuntimeJar.MODULE);
    assertThat(Zip.read(out.resolve("m.jar")).get("module-info.class")[7]).isEqualTo((byte) 120);
  }

  @Test
  void anExecutableAutomaticModuleDoesNotClashWithTheRuntime() throws Exception {
    Path tool =
        Zip.withManifest(MAIN, "Automatic-Module-Name: tool")
            .addAll("", APP)
            .addAll("", COUNTER)
            .write(home.resolve("tool.jar"));
    Path other = new Zip().add("r", "").write(home.resolve("other.jar"));

    Rewrite rewrite = rewrite(tool, other);

    assertCounterIsRewritten(rewrite.report());
    String modules = out.resolve("tool.jar") + File.pathSeparator + runtime;
    assertThat(fork("java", "--add-modules=jdk.unsupported", "-p", modules, "-m", "tool/app.App"))
        .isEqualTo("count 42");
    assertThat(fork("java", "-jar", out.resolve("tool.jar"))).isEqualTo("count 42");
    assertStable(rewrite);
  }

  @Test
  void theFirstJarOfAFolderIsNotTakenForTheApplication() throws Exception {
    Path libraries = Files.createDirectories(home.resolve("lib"));
    Zip.of(Programs.APP).write(libraries.resolve("a-tool.jar"));
    counterJar("lib/counter.jar");

    assertThat(rewrite(libraries).javaArguments()).endsWith(Rewrite.ANY_MAIN_CLASS);
  }
}
