package io.github.fastfields.it.hot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the reproducer of the JDK's fault, without fastfields. It is skipped where that is gone. */
class SegmentCopyFaultIT {
  private static final String PROGRAM = "SegmentCopyLosesWords";

  @TempDir Path folder;

  @Test
  void c2LosesWordsThatC1Copies() throws Exception {
    String source = Jvm.TEST_CLASSES.resolve(PROGRAM + ".java").toString();
    Output.of(new ProcessBuilder(Jdk.JDK_25.tool("javac"), "-d", folder.toString(), source))
        .silently();

    assertThat(run("-XX:TieredStopAtLevel=1")).isEqualTo("right\n");
    String compiled = run("-XX:TieredStopAtLevel=4");
    assumeFalse(compiled.equals("right\n"), "this JDK and processor do not show the fault");
    assertThat(compiled).startsWith("lost words");
  }

  private String run(String compiler) throws Exception {
    Jvm jvm = Jvm.on(Jdk.JDK_25).flags(compiler, "-Xbatch", "-XX:CompileCommand=quiet");
    jvm.flags("-XX:CompileCommand=exclude," + PROGRAM + "::main");
    return Output.of(jvm.command("-cp", folder.toString(), PROGRAM, "3")).silently();
  }
}
