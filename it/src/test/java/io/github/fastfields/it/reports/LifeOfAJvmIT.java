package io.github.fastfields.it.reports;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.subject.BytesLoader;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.TimeZone;
import java.util.concurrent.ForkJoinPool;
import java.util.logging.LogManager;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A report changes nothing before {@code main}, stays small, and sees a JVM to its very end. */
class LifeOfAJvmIT {
  private static final String FREES =
      "permit=invoke-cleaner@" + Ends.class.getName().replace('$', '?');

  @TempDir Path folder;

  @Test
  void propertiesThatTheJdkReadsOnceCanStillBeSetInMain() throws Exception {
    Path report = Files.createFile(folder.resolve("r.json"));

    String output =
        Jvm.on(Jdk.JDK_25)
            .agent("report=" + report, "report=" + folder.resolve("new/%p.html"), "interval=1h")
            .run(SetsProperties.class)
            .silently();

    assertThat(output.strip()).isEqualTo("no IPv6, 7, Asia/Tokyo, OwnLogManager");
  }

  @ParameterizedTest
  @CsvSource({"slow hook, 0", "hook halts, 3", "main halts, 4", "interrupted exit, 5"})
  void theReportSeesTheLastCallOfAnyEnd(String end, int exit) throws Exception {
    Path file = folder.resolve("r.json");

    Output output = Jvm.on(Jdk.JDK_25).agent("report=" + file).run(Ends.class, end);

    assertThat(output.exit()).isEqualTo(exit);
    assertThat(output.err()).isEmpty();
    JsonReport report = JsonReport.read(file);
    assertThat(report.json().get("permit").getAsString()).isEqualTo(FREES);
    assertThat(report.run().get("unfinished").getAsBoolean()).isFalse();
    assertThat(folder.toFile().list()).containsExactly("r.json");
  }

  @Test
  void haltLeavesAReportOnTheOldestJdkToo() throws Exception {
    Path file = folder.resolve("r.json");

    assertThat(Jvm.on(Jdk.JDK_17).agent("report=" + file).run(Ends.class, "hook halts").exit())
        .isEqualTo(3);
    assertThat(JsonReport.read(file).run().get("unfinished").getAsBoolean()).isFalse();
  }

  @Test
  void aJvmThatIsKilledWhileAHookHangsLeavesAReportThatSaysSo() throws Exception {
    Path file = folder.resolve("r.json");
    Process jvm =
        Jvm.on(Jdk.JDK_25).agent("report=" + file).command(Ends.class, "hook hangs").start();
    KilledJvm.onceItReportsALastResort(jvm, file);

    assertThat(JsonReport.read(file).json().get("permit").getAsString()).isEqualTo(FREES);
    assertThat(JsonReport.read(file).run().get("unfinished").getAsBoolean()).isTrue();
  }

  @Test
  void aProbableBugIsInTheReportBeforeItCanCrashTheJvm() throws Exception {
    Path file = folder.resolve("r.txt");

    String seenByTheProgram =
        Jvm.on(Jdk.JDK_25).agent("report=" + file).run(Misfits.class, file.toString()).silently();

    assertThat(seenByTheProgram.replaceAll("\\s+", " "))
        .contains(
            "Needs a fix: probably a bug on this JDK",
            "Misfits.owner",
            "boolean",
            "String",
            "before the end",
            "still interrupted")
        .doesNotContain("permit=");
  }

  @Test
  @Tag("long")
  void generatedClassesAreFoldedAndTheirPermitStillLetsThemRun() throws Exception {
    Path file = folder.resolve("r.json");

    Jvm.on(Jdk.JDK_25)
        .flags("-Xmx24m")
        .agent("report=" + file)
        .run(Generates.class, "12000")
        .silently();

    JsonReport report = JsonReport.read(file);
    String permit = report.json().get("permit").getAsString();
    assertThat(permit)
        .isEqualTo("permit=invoke-cleaner@generated.Proxy*:" + FREES.substring("permit=".length()));
    assertThat(report.run().get("foldedClasses").getAsInt()).isEqualTo(11_000);
    assertThat(report.sites()).hasSizeLessThan(1100);
    Jvm.on(Jdk.JDK_25).deny().agent("strict=true", permit).run(Generates.class, "1100").silently();
  }

  static final class SetsProperties {
    public static void main(String[] args) throws IOException {
      System.setProperty("java.net.preferIPv4Stack", "true");
      System.setProperty("java.util.concurrent.ForkJoinPool.common.parallelism", "7");
      System.setProperty("user.timezone", "Asia/Tokyo");
      System.setProperty("java.util.logging.manager", OwnLogManager.class.getName());
      String network;
      try {
        SocketChannel.open(StandardProtocolFamily.INET6).close();
        network = "IPv6";
      } catch (UnsupportedOperationException off) {
        network = "no IPv6";
      }
      System.out.println(
          String.join(
              ", ",
              network,
              String.valueOf(ForkJoinPool.getCommonPoolParallelism()),
              TimeZone.getDefault().getID(),
              LogManager.getLogManager().getClass().getSimpleName()));
    }
  }

  public static final class OwnLogManager extends LogManager {}

  /** Stores a boolean over a reference. It is false over null, so the heap stays whole. */
  static final class Misfits {
    String owner;

    public static void main(String[] args) throws Exception {
      long offset = UNSAFE.objectFieldOffset(Misfits.class.getDeclaredField("owner"));
      Thread.currentThread().interrupt();
      UNSAFE.putBoolean(new Misfits(), offset, false);
      System.out.println(Thread.interrupted() ? "still interrupted" : "");
      System.out.println(Files.readString(Path.of(args[0])));
    }
  }

  static final class Ends {
    public static void main(String[] args) {
      Runtime jvm = Runtime.getRuntime();
      switch (args[0]) {
        case "slow hook" ->
            jvm.addShutdownHook(
                new Thread(
                    () -> {
                      pause(1000);
                      free();
                    }));
        case "hook halts" ->
            jvm.addShutdownHook(
                new Thread(
                    () -> {
                      free();
                      jvm.halt(3);
                    }));
        case "hook hangs" ->
            jvm.addShutdownHook(
                new Thread(
                    () -> {
                      free();
                      pause(Long.MAX_VALUE);
                    }));
        case "main halts" -> {
          free();
          jvm.halt(4);
        }
        default -> {
          free();
          Thread.currentThread().interrupt();
          System.exit(5);
        }
      }
    }

    static void free() {
      UNSAFE.invokeCleaner(ByteBuffer.allocateDirect(8));
    }

    private static void pause(long millis) {
      try {
        Thread.sleep(millis);
      } catch (InterruptedException unexpected) {
        throw new AssertionError(unexpected);
      }
    }
  }

  /** Runs copies of {@link Template} under new names, each in a loader that it then drops. */
  static final class Generates {
    public static void main(String[] args) throws ReflectiveOperationException {
      String template = Template.class.getName().replace('.', '/');
      String bytes = new String(BytesLoader.onClassPath(template), ISO_8859_1);
      for (int i = 0; i < Integer.parseInt(args[0]); i++) {
        // A name of the same length keeps the class file valid.
        String name =
            String.format(
                "generated/Proxy%0" + (template.length() - "generated/Proxy".length()) + "d", i);
        byte[] copy = bytes.replace(template, name).getBytes(ISO_8859_1);
        new BytesLoader(wanted -> wanted.equals(name) ? copy : null)
            .loadClass(name.replace('/', '.'))
            .getMethod("free", sun.misc.Unsafe.class)
            .invoke(null, UNSAFE);
      }
      Ends.free();
    }
  }

  public static final class Template {
    public static void free(sun.misc.Unsafe unsafe) {
      unsafe.invokeCleaner(ByteBuffer.allocateDirect(8));
    }
  }
}
