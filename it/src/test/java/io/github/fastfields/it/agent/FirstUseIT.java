package io.github.fastfields.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.FirstUses;
import io.github.fastfields.it.agent.programs.Plugin;
import io.github.fastfields.it.agent.programs.TightTraces;
import io.github.fastfields.it.subject.BuildTime;
import io.github.fastfields.it.subject.ClassFiles;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Type;

/** An error at a site's first use is never permanent. */
@Tag("long")
class FirstUseIT {
  @TempDir Path folder;

  private Output run(Jdk jdk, String mode, String full) throws Exception {
    Jvm jvm = Jvm.on(jdk).deny().nativeAccess().flags("-Xss400k", "-Xmx24m", "-XX:+UseSerialGC");
    if (mode.equals("rewritten")) {
      return BuildTime.run(jvm, folder, FirstUses.class, full);
    }
    Output output = jvm.agent(mode, "dump=" + folder).run(FirstUses.class, full);
    assertThat(ClassFiles.read(folder).byName()).containsKey(Type.getInternalName(Plugin.class));
    return output;
  }

  @ParameterizedTest
  @CsvSource({
    "JDK_17, link=false",
    "JDK_17, rewritten",
    "JDK_25, link=false",
    "JDK_25, link=true",
    "JDK_25, strict=true",
    "JDK_25, rewritten"
  })
  void afterAStackOverflowEveryKindWorks(Jdk jdk, String mode) throws Exception {
    Output output = run(jdk, mode, "stack");

    assertThat(output.out()).as(output.err()).isEqualTo("overflow, then 1\n".repeat(6));
  }

  @ParameterizedTest
  @EnumSource
  void theCheckOfTheStackLeavesStackTracesWorking(Jdk jdk) throws Exception {
    // The worst mix: small frames in the probe, and large ones under a compiled trace.
    Jvm jvm = Jvm.on(jdk).flags("-Xbatch");

    assertThat(BuildTime.run(jvm, folder, TightTraces.class).silently()).isEqualTo("traces work\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"strict=true", "rewritten"})
  void theSmallestStackSuitsEveryKind(String mode) throws Exception {
    assertThat(run(Jdk.JDK_25, mode, "small").silently()).isEqualTo("then 1\n".repeat(6));
  }

  @ParameterizedTest
  @EnumSource
  void byDefaultAFullHeapIsNotEvenNoticed(Jdk jdk) throws Exception {
    assertThat(run(jdk, "link=false", "heap").out()).isEqualTo("worked\n" + "then 1\n".repeat(6));
  }

  @ParameterizedTest
  @CsvSource({"JDK_17, rewritten", "JDK_25, rewritten", "JDK_25, link=true"})
  void whereUnsafeWorksItMakesTheAccessThatCannotBeLinked(Jdk jdk, String mode) throws Exception {
    Jvm jvm = Jvm.on(jdk).allow().nativeAccess().flags("-Xmx24m", "-XX:+UseSerialGC");
    Output output =
        mode.equals("rewritten")
            ? BuildTime.run(jvm, folder, FirstUses.class, "heap", "2")
            : jvm.agent(mode).run(FirstUses.class, "heap", "2");
    assertThat(output.out()).as(output.err()).isEqualTo("worked\n" + "then 1\n".repeat(6));
  }

  @ParameterizedTest
  @CsvSource({"JDK_25, strict=true", "JDK_25, rewritten"})
  void underDenyLinkedSitesWorkOnceThereIsSpace(Jdk jdk, String mode) throws Exception {
    assertThat(run(jdk, mode, "heap").out()).endsWith("then 1\n".repeat(6));
  }
}
