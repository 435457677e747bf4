package io.github.fastfields.it.stress;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.fastfields.it.stress.rewritten.Cells;
import io.github.fastfields.it.subject.Effort;
import io.github.fastfields.it.subject.Figures;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openjdk.jcstress.Main;

/** Runs the jcstress tests of this package on rewritten code. The harness is not rewritten. */
@Tag("long")
class MemoryModelIT {
  private static final String REWRITTEN = Cells.class.getPackageName();
  private static final String OPTIONS = "=link=true,rules=all,includes=" + REWRITTEN + ".*";
  private static final String ON_CELLS = "Atomicity\\.[^B]|Ordering\\.[^F]|FullFence";

  @TempDir Path folder;

  @BeforeAll
  static void actorsCanRunAtOnce() {
    assumeTrue(Runtime.getRuntime().availableProcessors() > 1, "jcstress needs two processors");
  }

  static final class UsesEveryClass {
    public static void main(String[] names) throws ClassNotFoundException {
      for (String name : names) {
        Class.forName(name);
      }
    }
  }

  @Test
  void theSitesUnderTestAreOfTheIntendedKinds() throws Exception {
    Path file = folder.resolve("report.json");
    String[] names =
        Stream.of("DirectCells", "LinkedCells", "Fences", "Finals", "Tickets", "Words", "Guarded")
            .map(name -> REWRITTEN + "." + name)
            .toArray(String[]::new);

    Jvm.on(Jdk.JDK_25)
        .flags(agent(Jvm.FASTFIELDS_JAR) + ",report=" + file)
        .run(UsesEveryClass.class, names)
        .silently();

    JsonReport report = JsonReport.read(file);
    assertThat(report.outcomes("unsafe", names[0])).containsOnly("direct");
    assertThat(report.outcomes("unsafe", names[1])).containsOnly("linked");
    assertThat(report.outcomes("fence", names[2])).containsOnly("direct");
    assertThat(report.outcomes("unsafe", names[3])).containsOnly("direct", "linked");
    assertThat(report.outcomes("unsafe", names[4])).containsOnly("linked");
    assertThat(report.outcomes("unsafe", names[5])).containsOnly("linked");
    assertThat(report.outcomes("lock-coarsening", names[6])).containsOnly("direct");
  }

  @Test
  void directSitesAndTheTestsWithSitesOfTheirOwn() throws Exception {
    assertAllPass("direct", ".", 12);
  }

  @Test
  void linkedSites() throws Exception {
    assertAllPass("linked", ON_CELLS, 8);
  }

  /** Shows that the suite can fail, with an agent that maps volatile writes to release writes. */
  @ParameterizedTest
  @ValueSource(strings = {"direct", "linked"})
  void aWeakenedMappingIsCaught(String sites) throws Exception {
    assumeTrue(
        System.getProperty("os.arch").matches("amd64|x86_64"),
        "elsewhere a release write may well precede a volatile read");
    Path weakened = Files.copy(Jvm.FASTFIELDS_JAR, folder.resolve("weakened.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(weakened)) {
      String runtime = "io/github/fastfields/runtime/";
      replaceText(jar.getPath(runtime + "abi/Action.class"), "setVolatile", "setRelease");
      // Linked sites call the internal Unsafe. This test needs no compare-and-set, so that
      // method's new name becomes the write's.
      Path names = jar.getPath(runtime + "backend/InternalBackend.class");
      replaceText(names, "compareAndSwap", "putIntVolatile");
      replaceText(names, "compareAndSet", "putIntRelease");
    }

    // On a busy machine the two actors seldom run at the same moment.
    Output output = stress(weakened, sites, "VolatileWritePrecedesRead", 1);
    for (int effort = 4; output.exit() == 0 && effort <= 64; effort *= 4) {
      output = stress(weakened, sites, "VolatileWritePrecedesRead", effort);
    }

    assertThat(output.exit()).isNotZero();
    assertThat(output.out()).containsPattern("0, 0 +[1-9][\\d,]* .*Forbidden");
    Figures.keep("jcstress-weakened-" + sites, resultsIn(output));
  }

  private static void replaceText(Path classFile, String text, String with) throws IOException {
    // Each text constant follows its length.
    String bytes = Files.readString(classFile, ISO_8859_1);
    assertThat(bytes).contains((char) text.length() + text);
    Files.writeString(
        classFile,
        bytes.replace((char) text.length() + text, (char) with.length() + with),
        ISO_8859_1);
  }

  private Output stress(Path jar, String sites, String tests, int effort) throws Exception {
    // A longer run also tries each actor under each compiler, which makes nine JVMs of one.
    boolean thorough = Effort.FACTOR > 1 && jar.equals(Jvm.FASTFIELDS_JAR);
    List<String> arguments = new ArrayList<>(List.of("-v", "-t", tests, "-c", "2", "-f", "1"));
    arguments.addAll(List.of("-fsm", "1", "-sc", "" + thorough, "-af", "NONE", "-pth", "false"));
    arguments.addAll(List.of("-iters", "1", "-time", "" + (thorough ? 50 : 700) * effort));
    for (String flag : List.of(agent(jar), "-D" + Cells.SITES + "=" + sites)) {
      arguments.addAll(List.of("-jvmArgs", flag));
    }
    Path log = folder.resolve("jcstress.txt");
    // No time limit here: a long run may take hours, and jcstress ends a fork that hangs.
    Process harness =
        Jvm.on(Jdk.JDK_25)
            .allow()
            .nativeAccess()
            .libraries("jcstress-core", "jopt-simple", "jna-")
            .command(Main.class, arguments.toArray(String[]::new))
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      return new Output(harness.waitFor(), Files.readString(log), "");
    } finally {
      harness.destroy();
    }
  }

  private static String agent(Path jar) {
    return "-javaagent:" + jar + OPTIONS;
  }

  private void assertAllPass(String sites, String selection, int tests) throws Exception {
    Output output = stress(Jvm.FASTFIELDS_JAR, sites, selection, Effort.FACTOR);
    Figures.keep("jcstress-" + sites, resultsIn(output));
    assertThat(output.exit()).as("exit code, after %s", output.out()).isZero();
    assertThat(resultsIn(output))
        .contains("Failed tests: No matches", "Error tests: No matches")
        .contains("All remaining tests: " + tests + " matching test results");
  }

  private static String resultsIn(Output output) {
    return output.out().substring(Math.max(0, output.out().lastIndexOf("RUN RESULTS")));
  }
}
