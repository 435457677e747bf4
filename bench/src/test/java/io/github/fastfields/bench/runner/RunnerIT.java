package io.github.fastfields.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One short iteration through the packaged runner. It proves that it works, not how fast. */
@Tag("long")
class RunnerIT {
  private static final String ONCE = "speed --rounds 1 --warmups 0 --iterations 1 --millis 20 ";

  @TempDir Path folder;

  private record Exit(int status, String text) {}

  @BeforeEach
  void needsJdk25() throws IOException {
    assumeTrue(Jdk.find(25).isPresent(), "JDK 25 is not installed");
  }

  @Test
  void measuresEveryLibraryOnRewrittenCode() throws Exception {
    Exit exit = run(ONCE + "--quick --strict libraries");

    assertThat(exit.status()).as(exit.text()).isZero();
    assertThat(Files.readString(folder.resolve("speed.md")))
        .contains("Agrona", "Caffeine", "Disruptor", "JCTools", "Kryo", "lz4", "Netty", "protobuf");
    assertThat(folder.resolve("speed.svg")).content().contains("JCTools");
  }

  @Test
  void resumesOnAnotherJdkAndMeasuresAlternatives() throws Exception {
    assumeTrue(Jdk.find(17).isPresent(), "JDK 17 is not installed");
    run(ONCE + "--compiler c1 --stop-after 0 JCTools");
    Exit exit = run(ONCE + "--compiler c1 --resume JCTools");

    assertThat(exit.text()).contains("JDK 17 C1").doesNotContain("JDK 25", "FAILED");
    assertThat(Files.readString(folder.resolve("speed.md")))
        .contains("| JDK 25, C1 | JDK 17, C1 |", "its VarHandle port");
  }

  @Test
  void failsWhenTheAgentLeavesTheSitesAlone() throws Exception {
    Exit exit = run(ONCE + "--quick --agent-options excludes=*FieldRead FieldRead.direct");

    assertThat(exit.status()).isEqualTo(1);
    assertThat(exit.text()).contains("FAILED", "FieldRead");
    assertThat(folder.resolve("speed.md")).doesNotExist();
  }

  @Test
  void refusesAPatternThatMatchesNoRow() throws Exception {
    assertThat(run("speed nonesuch"))
        .isEqualTo(new Exit(1, "No row matches 'nonesuch'. See them with: speed --list"));
  }

  @Test
  void measuresStartUpBesideTheOtherAgents() throws Exception {
    Exit exit = run("startup --rounds 1");

    assertThat(exit.status()).as(exit.text()).isZero();
    assertThat(Files.readString(folder.resolve("startup-Guava-program-25.md")))
        .contains("| none |", "| empty agent |", "| fastfields |", "| JaCoCo |")
        .containsPattern("rewrote [1-9]\\d* sites");
  }

  private Exit run(String arguments) throws IOException, InterruptedException {
    List<String> command = new ArrayList<>();
    command.add(Jdk.at(Path.of(System.getProperty("java.home"))).java());
    // Nothing here is timed in earnest, so another JMH on the machine is no reason to fail.
    command.addAll(List.of("-Djmh.ignoreLock=true", "-XX:TieredStopAtLevel=1"));
    command.addAll(List.of("-jar", Build.target("benchmarks.jar").toString()));
    command.addAll(List.of(arguments.split(" ", -1)));
    command.add("--out=" + folder);
    Path log = folder.resolve("runner.log");
    Process runner =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    return new Exit(runner.waitFor(), Files.readString(log).strip());
  }
}
