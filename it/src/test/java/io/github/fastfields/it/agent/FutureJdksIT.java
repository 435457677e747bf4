package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_25;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.EveryMember;
import io.github.fastfields.it.agent.programs.PrintsOffsets;
import io.github.fastfields.it.agent.programs.Unsupported;
import io.github.fastfields.it.subject.BuildTime;
import io.github.fastfields.it.subject.FutureUnsafe;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** On JDKs that have taken Unsafe apart, a program prints what it does under {@code allow}. */
class FutureJdksIT {
  private static final String BY_NAME = "also by name";

  private static String expected;
  private static String expectedByName;

  @TempDir Path folder;

  @BeforeAll
  static void runOnTodaysJdk() throws Exception {
    expected = Jvm.on(JDK_25).allow().run(EveryMember.class).silently();
    expectedByName = Jvm.on(JDK_25).allow().run(EveryMember.class, BY_NAME).silently();
  }

  @ParameterizedTest
  @EnumSource
  void oneFlagIsEnough(FutureUnsafe jdk) throws Exception {
    assertThat(jdk.jvm(folder).run(EveryMember.class).exit()).as("without the agent").isOne();
    assertThat(jdk.jvm(folder).agent().run(EveryMember.class, BY_NAME).silently())
        .isEqualTo(expectedByName);
  }

  @ParameterizedTest
  @EnumSource
  void strictNeedsNoLastResort(FutureUnsafe jdk) throws Exception {
    Path file = folder.resolve("report.json");
    Jvm jvm = jdk.jvm(folder).nativeAccess().agent("strict=true", "report=" + file);
    if (jdk == FutureUnsafe.ON_HEAP_GONE) {
      // It would only warn of the methods that it still has.
      jvm.deny();
    }
    assertThat(jvm.run(EveryMember.class, BY_NAME).silently()).isEqualTo(expectedByName);

    JsonReport report = JsonReport.read(file);
    assertThat(report.outcomes("unsafe", "")).containsOnly("direct", "linked");
    assertThat(report.lastResorts()).isEmpty();
  }

  @ParameterizedTest
  @EnumSource(names = {"DENY_BY_DEFAULT", "ALWAYS_THROWS", "ALL_GONE"})
  void rewrittenClassesNeedNoAgent(FutureUnsafe jdk) throws Exception {
    assertThat(BuildTime.run(jdk.jvm(folder).nativeAccess(), folder, EveryMember.class).silently())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource
  void afterAnAgentThatLoadedUnsafeItWorksAndGivesOneHint(FutureUnsafe jdk) throws Exception {
    Output output = jdk.jvm(folder).flags(earlierAgent()).agent().run(EveryMember.class);
    assertThat(output.out()).isEqualTo(expected);
    assertThat(output.err().lines())
        .singleElement()
        .asString()
        .contains("List -javaagent:fastfields.jar first");
  }

  private String earlierAgent() throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().putValue("Manifest-Version", "1.0");
    manifest
        .getMainAttributes()
        .putValue("Premain-Class", EveryMember.EarlierAgent.class.getName());
    Path earlier = folder.resolve("earlier.jar");
    new JarOutputStream(Files.newOutputStream(earlier), manifest).close();
    return "-javaagent:" + earlier;
  }

  @Test
  void aRewrittenJarHasRealOffsetsUnderAnAgentThatCannotRestoreUnsafe() throws Exception {
    String real = Jvm.on(JDK_25).allow().run(PrintsOffsets.class).silently();
    Jvm alone = FutureUnsafe.ALL_GONE.jvm(folder);
    assertThat(BuildTime.run(alone, folder, PrintsOffsets.class).silently()).isNotEqualTo(real);

    Jvm late = FutureUnsafe.ALL_GONE.jvm(folder).flags(earlierAgent()).agent();
    assertThat(BuildTime.run(late, folder, PrintsOffsets.class).out()).isEqualTo(real);
    assertThat(BuildTime.run(late, folder, EveryMember.class).out()).isEqualTo(expected);
  }

  @Test
  void aRewrittenJarAndTheAgentAgreeOnRealOffsetsUnderStrict() throws Exception {
    Jvm jvm = Jvm.on(JDK_25).deny().nativeAccess().agent("strict=true");
    assertThat(BuildTime.run(jvm, folder, EveryMember.class, BY_NAME).silently())
        .isEqualTo(expectedByName);
  }

  @Test
  void withTheInternalApiExportedARewrittenJarHasRealOffsetsAndTheLastResort() throws Exception {
    Jvm jvm =
        FutureUnsafe.ALL_GONE
            .jvm(folder)
            .flags("--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED");
    assertThat(BuildTime.run(jvm, folder, Unsupported.class).silently())
        .isEqualTo(Jvm.on(JDK_25).allow().run(Unsupported.class).silently());
  }
}
