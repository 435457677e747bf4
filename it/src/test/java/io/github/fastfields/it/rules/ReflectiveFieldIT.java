package io.github.fastfields.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.subject.BuildTime;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every value, exception and message is that of real reflection, cold and after C2. */
@Tag("long")
class ReflectiveFieldIT {
  /** Two calls for each of the nine forms. */
  private static final int SITES = 18;

  @TempDir Path folder;

  private static Jvm on(Jdk jdk) {
    return Jvm.on(jdk).flags("-XX:-OmitStackTraceInFastThrow");
  }

  @ParameterizedTest
  @CsvSource({"JDK_17, 1, true", "JDK_25, 2, true", "JDK_25, 3, false"})
  void seededCallsDoWhatReflectionDoes(Jdk jdk, String seed, boolean withAgent) throws Exception {
    List<String> expected = on(jdk).run(ReflectingProgram.class, seed).silently().lines().toList();
    assertThat(String.join("\n", expected))
        .contains("IllegalAccessException", "IllegalArgumentException", "NullPointerException");

    Path loads = folder.resolve("loads.txt");
    Path report = folder.resolve("report.json");
    Jvm jvm =
        on(jdk)
            .deny()
            .flags(withAgent && jdk == Jdk.JDK_25 ? "-Xbatch" : "-Xmixed")
            .flags("-Xlog:class+load:file=\"" + loads + "\"");
    String actual =
        (withAgent
                ? jvm.agent("rules=all", "report=" + report).run(ReflectingProgram.class, seed)
                : BuildTime.run(jvm, folder, ReflectingProgram.class, seed))
            .silently();

    List<String> lines = actual.lines().toList();
    assertThat(lines).hasSameSizeAs(expected);
    for (int step = 0; step < lines.size(); step++) {
      assertThat(lines.get(step)).as("step %d", step).isEqualTo(expected.get(step));
    }
    assertThat(Files.readAllLines(loads))
        .as("each site's first code, and its code for hot fields")
        .filteredOn(line -> line.contains("ReflectiveSite$Code"))
        .hasSizeGreaterThan(2 * SITES);
    if (withAgent) {
      assertThat(JsonReport.read(report).outcomes("reflective-field", getClass().getPackageName()))
          .hasSize(SITES)
          .containsOnly("linked");
    }
  }
}
