package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_25;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.Counter;
import io.github.fastfields.it.agent.programs.Spy;
import io.github.fastfields.it.agent.programs.Stages;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** An agent with no options starts small, and rewrites once the program has lasted a while. */
class FirstStageIT {
  @TempDir Path folder;

  private Jvm watched(Jvm jvm) throws IOException {
    return jvm.flags(Spy.flagFor(Spy.class, folder));
  }

  private List<String> loadedWith(Jvm jvm) throws Exception {
    return watched(jvm).run(Stages.ListsAgent.class).silently().lines().toList();
  }

  @ParameterizedTest
  @EnumSource
  void aProgramWithoutSitesLoadsAHandfulOfClasses(Jdk jdk) throws Exception {
    assertThat(loadedWith(Jvm.on(jdk).deny().agent().agent())).hasSizeBetween(1, 8);
  }

  /** As an agent, it loads Unsafe without calling it, as an AOT cache does. */
  public static final class LoadsUnsafe {
    public static void premain(String options) throws ClassNotFoundException {
      Class.forName("sun.misc.Unsafe");
    }
  }

  @Test
  void anUnsafeThatIsLoadedAlreadyNeedsNoEngineEither() throws Exception {
    Jvm jvm = Jvm.on(JDK_25).flags(Spy.flagFor(LoadsUnsafe.class, folder)).agent();
    assertThat(jvm.run(Counter.class).silently()).isEqualTo("42\n");
    assertThat(loadedWith(jvm)).hasSizeBetween(1, 9);
  }

  @Test
  void withOptionsTheRulesWaitForAClassThatNeedsThem() throws Exception {
    assertThat(loadedWith(Jvm.on(JDK_25).deny().agent("excludes=a.*")))
        .isNotEmpty()
        .noneMatch(name -> name.contains(".rules.") || name.endsWith(".ClassReader"));
  }

  @ParameterizedTest
  @EnumSource
  void theEngineCatchesUpUnseenByOtherAgents(Jdk jdk) throws Exception {
    assertThat(watched(Jvm.on(jdk).deny().agent()).run(Stages.Outlasts.class).silently())
        .isEqualTo("1, threads 1\n100001 true\n1 true\n42\n[]\n");
  }

  @Tag("long")
  @Test
  void aRunningClassIsRetransformedOnlyIfItGainsSpeed() throws Exception {
    Jvm jvm = watched(Jvm.on(JDK_25).agent());
    assertThat(jvm.run(Stages.Tally.class).silently()).isEqualTo("Stages.java\n");
    assertThat(jvm.run(Stages.Updates.class).silently()).isEqualTo("2 true\n");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aJarThatIsOverwrittenFirstLeavesTheFirstStageInCharge() throws Exception {
    Path copy = Files.copy(Jvm.FASTFIELDS_JAR, folder.resolve("agent.jar"));
    Jvm jvm = watched(Jvm.on(JDK_25).deny().flags("-javaagent:" + copy));
    assertThat(jvm.run(Stages.Outlasts.class, copy.toString()).silently())
        .isEqualTo("1, threads 1\n100001 false\n1 false\n42\n[]\n");
  }

  @ParameterizedTest
  @CsvSource({"temporary", "missing"})
  void theCopyOfTheJarLeavesNoFileAndIsNotNeeded(String name) throws Exception {
    Path temporary = Files.createDirectory(folder.resolve("temporary"));
    Jvm jvm = Jvm.on(JDK_25).deny().flags("-Djava.io.tmpdir=" + folder.resolve(name));
    Output output = watched(jvm.agent("link=false")).run(Stages.Outlasts.class);
    assertThat(output.out()).isEqualTo("1, threads 1\n100001 true\n1 true\n42\n[]\n");
    assertThat(output.err()).doesNotContain("fastfields:");
    assertThat(temporary).isEmptyDirectory();
  }

  @Tag("long")
  @ParameterizedTest
  @CsvSource({
    "JDK_17, '', false",
    "JDK_25, '', false",
    "JDK_25, '', true",
    "JDK_25, strict=true, false",
    "JDK_25, strict=true, true"
  })
  void manyThreadsMayLoadClassesAsTheEngineLoads(Jdk jdk, String options, boolean besideJacoco)
      throws Exception {
    // In a small heap the backlog soon fills, so the engine comes while classes are still loading.
    Jvm jvm = Jvm.on(jdk).deny().flags("-Xss256k", "-Xmx64m").agent(options);
    if (besideJacoco) {
      jvm.flags("-javaagent:" + Jvm.jars("org.jacoco.agent").get(0) + "=output=none");
    }
    Output output = watched(jvm).run(Stages.Crowds.class);
    assertThat(output.out()).as(output.err()).isEqualTo("200 true\n");
    // The JVM says that for any agent, when there is no stack to call its transformer.
    assertThat(output.err().lines()).allMatch(line -> line.contains("java.lang.instrument ASSERT"));
  }
}
