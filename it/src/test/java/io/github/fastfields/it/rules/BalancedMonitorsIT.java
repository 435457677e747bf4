package io.github.fastfields.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** HotSpot leaves a method in the interpreter for good unless it can pair its monitors. */
class BalancedMonitorsIT {
  private static final List<String> METHODS =
      List.of("hotThree", "hotNestedWithCodeBetween", "hotElided");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource(Jdk.class)
  void bothCompilersTakeTheRewrittenMethods(Jdk jdk) throws Exception {
    Path file = folder.resolve("report.json");
    String program = LockingProgram.class.getName();
    String out =
        Jvm.on(jdk)
            .flags("-Xbatch", "-XX:+PrintCompilation", "-Xlog:monitormismatch=info")
            .flags("-XX:CompileCommand=quiet", "-XX:CompileCommand=dontinline," + program + "::*")
            .flags("-XX:CompileCommand=compileonly," + program + "::hot*")
            .agent("rules=all", "report=" + file)
            .run(LockingProgram.class)
            .silently();

    assertThat(out)
        .contains("counted 120000 40400")
        .doesNotContain("mismatch", "SKIPPED", "not compilable");
    for (String method : METHODS) {
      assertThat(out)
          .containsPattern(" 3 +\\S+::" + method + " ")
          .containsPattern(" 4 +\\S+::" + method + " ");
    }
    JsonReport report = JsonReport.read(file);
    assertThat(report.outcomes("lock-coarsening", program))
        .containsExactly("direct", "direct", "direct");
    assertThat(report.outcomes("lock-elision", program)).containsExactly("direct");
  }
}
