package io.github.fastfields.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A site may first run under a lock that the loader takes too, so it must not call the loader. */
class QuietLoaderIT {
  @ParameterizedTest
  @EnumSource(Jdk.class)
  void firstUseOfASpeedRuleAsksTheLoaderForNothing(Jdk jdk, @TempDir Path folder) throws Exception {
    Path file = folder.resolve("report.json");

    String output =
        Jvm.on(jdk).agent("rules=all", "report=" + file).run(QuietLoaderProgram.class).silently();

    assertThat(output).isEqualToIgnoringNewLines("9 []");
    JsonReport report = JsonReport.read(file);
    String sites = QuietLoaderProgram.Sites.class.getName();
    assertThat(report.outcomes("constant-handle", sites))
        .containsExactly("direct", "direct", "direct");
    assertThat(report.outcomes("type-check", sites)).containsExactly("direct");
    assertThat(report.outcomes("lock-elision", sites))
        .containsExactlyInAnyOrder("direct", "direct", "kept", "kept");
  }
}
