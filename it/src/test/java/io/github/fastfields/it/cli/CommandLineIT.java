package io.github.fastfields.it.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.File;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarOutputStream;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class CommandLineIT extends CommandLineBase {
  /** What javap prints for a use of a member that deny refuses or that the JDK is to remove. */
  private static final String DOOMED_USE =
      ".*// (Method|Field) sun/misc/Unsafe\\."
          + "(?!.*Fence|getUnsafe|allocateInstance|pageSize|throwException|getClass).*";

  @Test
  void theVersionIsTheJars() throws Exception {
    assertThat(fastfields(Jdk.JDK_17, "--version").silently()).matches("fastfields \\d\\S+\n");
  }

  @Test
  void anExecutableJarRunsAloneUnderDenyAndOnTheOldestJdk() throws Exception {
    programJar("app.JAR", true);

    fastfields(Jdk.JDK_17, "rewrite", "--out", "out", "--report", "r.json", "app.JAR").silently();

    Path alone = Files.move(home.resolve("out/app.JAR"), home.resolve("alone.jar"));
    for (Jdk jdk : Jdk.values()) {
      assertThat(Output.of(Jvm.on(jdk).deny().command("-jar", alone.toString())).silently())
          .isEqualTo(QueueProgram.PRINTS);
    }
    assertThat(JsonReport.read(home.resolve("r.json")).outcomes("unsafe", ""))
        .containsOnly("direct", "linked");
  }

  @Test
  void withTheInternalApiAnExecutableJarIsSilentWithNoFlag() throws Exception {
    programJar("app.jar", true);

    fastfields(Jdk.JDK_17, "rewrite", "--out", "plain", "app.jar").silently();
    fastfields(Jdk.JDK_17, "rewrite", "--use-internal-api", "--out", "out", "app.jar").silently();

    assertThat(runJar(Jvm.on(Jdk.JDK_25), "plain/app.jar").err()).contains("terminally deprecated");
    assertThat(runJar(Jvm.on(Jdk.JDK_25), "out/app.jar").silently()).isEqualTo(QueueProgram.PRINTS);
  }

  @Test
  void withJvmciOffsetsAreRealOrRefused() throws Exception {
    Jvm jvm =
        Jvm.on(Jdk.JDK_25).deny().flags("-XX:+UnlockExperimentalVMOptions", "-XX:+EnableJVMCI");
    assumeTrue(Output.of(jvm.command("-version")).exit() == 0, "this JDK has no JVMCI");
    programJar("app.jar", true);

    fastfields(Jdk.JDK_17, "rewrite", "--out", "plain", "app.jar").silently();
    fastfields(Jdk.JDK_17, "rewrite", "--use-internal-api", "--out", "out", "app.jar").silently();

    Output refused = runJar(jvm, "plain/app.jar");
    assertThat(refused.exit()).isEqualTo(1);
    assertThat(refused.err()).contains("JVMCI is enabled", "--use-internal-api");
    assertThat(runJar(jvm, "out/app.jar").silently()).isEqualTo(QueueProgram.PRINTS);
  }

  @Test
  void aRefusalForAClosedPackagePrintsTheWholeFlag() throws Exception {
    programJar("app.jar", true);
    fastfields(Jdk.JDK_17, "rewrite", "--out", "out", "app.jar").silently();
    Jvm jvm = Jvm.on(Jdk.JDK_25).deny().nativeAccess();
    // On the class path, the manifest opens nothing.
    String[] program = {
      "-cp", home.resolve("out/app.jar").toString(), QueueProgram.class.getName()
    };
    String flag = "--add-opens=java.base/java.nio=ALL-UNNAMED";

    assertThat(Output.of(jvm.command(program)).err()).contains("Pass " + flag + " to java.");
    assertThat(Output.of(jvm.flags(flag).command(program)).silently())
        .isEqualTo(QueueProgram.PRINTS);
  }

  @Test
  void anOffsetThatMayReachNativeCodeIsRealOrRefused() throws Exception {
    String main = "Main-Class: " + NativeOffsetProgram.class.getName();
    writeJar("app.jar", manifest(main), classFile("", NativeOffsetProgram.class));

    fastfields(Jdk.JDK_17, "rewrite", "--out", "plain", "app.jar").silently();
    fastfields(Jdk.JDK_17, "rewrite", "--use-internal-api", "--out", "out", "app.jar").silently();

    Output refused = runJar(Jvm.on(Jdk.JDK_25).deny(), "plain/app.jar");
    assertThat(refused.out()).isEqualTo("7\n");
    assertThat(refused.err()).contains("UnsupportedOperationException", "--use-internal-api");
    assertThat(runJar(Jvm.on(Jdk.JDK_25).allow(), "plain/app.jar").silently())
        .isEqualTo("7\nreal\n");
    assertThat(runJar(Jvm.on(Jdk.JDK_25).deny(), "out/app.jar").silently()).isEqualTo("7\nreal\n");
    assertThat(fastfields(Jdk.JDK_17, "check", "app.jar").exit()).isEqualTo(1);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void theLastLineRunsTheResultWhateverThePathsHold() throws Exception {
    programJar("it's an app.jar", false);
    // The shell spells the accent, since this JVM's locale may have none.
    String rewrite =
        "java -jar \"$0\" rewrite --out \"$(printf 'd\\303\\251j\\303\\240 $vu')\" it* \"$1\"";

    List<String> lines = shell(rewrite).lines().toList();

    String command = lines.get(lines.size() - 1);
    assertThat(command).contains("déjà $vu/fastfields.args");
    Files.writeString(
        home.resolve("run"),
        command.replaceFirst("java", "java --sun-misc-unsafe-memory-access=deny"));
    assertThat(shell("sh run")).isEqualTo(QueueProgram.PRINTS);
  }

  private String shell(String script) throws Exception {
    ProcessBuilder builder =
        Jvm.on(Jdk.JDK_25)
            .command()
            .command("sh", "-c", script, Jvm.FASTFIELDS_JAR.toString(), JCTOOLS.toString());
    String path = Jdk.JDK_25.home().resolve("bin") + File.pathSeparator + System.getenv("PATH");
    builder.environment().put("PATH", path);
    builder.environment().put("LC_ALL", "C.UTF-8");
    return Output.of(builder.directory(home.toFile())).silently();
  }

  @Test
  @Tag("long")
  void realLibrariesLoseEveryDoomedUseAndBothJdksWriteTheSameBytes() throws Exception {
    List<Path> jars =
        Stream.of("jctools-core", "disruptor", "lz4-java", "netty-common")
            .map(prefix -> Jvm.jars(prefix).get(0))
            .toList();
    String classPath = String.join(File.pathSeparator, jars.stream().map(Path::toString).toList());

    fastfields(Jdk.JDK_17, "rewrite", "-o", "17", "--report", "r.json", classPath).silently();
    fastfields(Jdk.JDK_25, "rewrite", "-o", "25", classPath).silently();
    fastfields(Jdk.JDK_25, "rewrite", "-o", "again", "25/*").silently();

    long before = 0;
    for (Path jar : jars) {
      Path result = home.resolve("25").resolve(jar.getFileName());
      before += doomedUsesIn(jar);
      assertThat(doomedUsesIn(result)).as(jar.toString()).isZero();
      assertThat(home.resolve("again").resolve(jar.getFileName())).hasSameBinaryContentAs(result);
      assertThat(checksums(home.resolve("17").resolve(jar.getFileName())))
          .isEqualTo(checksums(result));
    }
    assertThat(JsonReport.read(home.resolve("r.json")).outcomes("unsafe", ""))
        .hasSize((int) before)
        .containsOnly("direct", "linked");
  }

  /** Two JDKs may come with two compressors. */
  private static List<String> checksums(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      return zip.stream().map(entry -> entry.getName() + " " + entry.getCrc()).toList();
    }
  }

  private static long doomedUsesIn(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      Stream<String> classes =
          zip.stream()
              .map(ZipEntry::getName)
              .filter(name -> name.endsWith(".class"))
              .map(name -> "jar:" + jar.toUri() + "!/" + name);
      String[] arguments = Stream.concat(Stream.of("-c", "-p"), classes).toArray(String[]::new);
      StringWriter listing = new StringWriter();
      PrintWriter out = new PrintWriter(listing);
      assertThat(ToolProvider.findFirst("javap").orElseThrow().run(out, out, arguments)).isZero();
      // A companion falls back on the original call when linking finds no stack or heap space.
      return Stream.of(listing.toString().split("\\R\\R"))
          .filter(method -> !method.lines().findFirst().orElse("").contains(" retry$"))
          .flatMap(String::lines)
          .filter(line -> line.matches(DOOMED_USE))
          .count();
    }
  }

  @Test
  void aModularLibraryRunsOnTheModulePathUnderDeny() throws Exception {
    programJar("program.jar", false);

    fastfields(Jdk.JDK_25, "rewrite", "--out", "out", "program.jar", JCTOOLS).silently();

    Jvm jvm =
        Jvm.on(Jdk.JDK_25)
            .deny()
            .flags(
                "--add-modules=org.jctools.core,jdk.unsupported",
                "--add-opens=java.base/java.nio=io.github.fastfields.runtime",
                "--enable-native-access=io.github.fastfields.runtime");
    String main = "program/" + QueueProgram.class.getName();
    assertThat(Output.of(jvm.command("-p", home.resolve("out").toString(), "-m", main)).silently())
        .isEqualTo(QueueProgram.PRINTS);
  }

  @Test
  void aCheckFailsOnWhatRewritingCannotReach() throws Exception {
    Path netty = Jvm.jars("netty-common").get(0);

    assertThat(fastfields(Jdk.JDK_17, "check", JCTOOLS).silently()).contains("passed");
    Output failed = fastfields(Jdk.JDK_17, "check", "--report", "known.json", netty);
    assertThat(failed.exit()).isEqualTo(1);
    assertThat(failed.out()).contains("CleanerJava9", "agent");
    fastfields(Jdk.JDK_17, "check", "--baseline", "known.json", netty).silently();
  }

  @Test
  void aClassLargerThanTheHeapIsRefusedInOneLine() throws Exception {
    try (JarOutputStream out =
        new JarOutputStream(Files.newOutputStream(home.resolve("big.jar")))) {
      out.setLevel(1);
      out.putNextEntry(new ZipEntry("Big.class"));
      byte[] mebibyte = new byte[1 << 20];
      for (int i = 0; i < 300; i++) {
        out.write(mebibyte);
      }
    }

    Output refused = fastfields(Jdk.JDK_17, "rewrite", "--out", "out", JCTOOLS, "big.jar");

    assertThat(refused.exit()).isEqualTo(3);
    assertThat(refused.err()).hasLineCount(1).contains("big.jar: Big.class is larger than 32 MiB");
    assertThat(home.toFile().list()).containsOnly("big.jar");
  }

  @Test
  void attachStartsTheAgentInARunningProgram() throws Exception {
    Process program =
        Jvm.on(Jdk.JDK_25)
            .deny()
            .nativeAccess()
            .libraries("jctools-core")
            .command(QueueProgram.class, "wait")
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    try (var printed = program.inputReader()) {
      assertThat(printed.readLine()).isEqualTo("waiting");

      assertThat(fastfields(Jdk.JDK_25, "attach", program.pid(), "repot=r.json").exit())
          .isEqualTo(2);
      assertThat(fastfields(Jdk.JDK_25, "attach", program.pid(), "report=r.json").silently())
          .isEqualTo("Attached to process " + program.pid() + ".\n");

      program.getOutputStream().close();
      assertThat(printed.readLine() + "\n").isEqualTo(QueueProgram.PRINTS);
      assertThat(program.waitFor()).isZero();
      assertThat(JsonReport.read(home.resolve("r.json")).outcomes("unsafe", "org.jctools"))
          .contains("direct");
    } finally {
      program.destroyForcibly();
    }
  }
}
