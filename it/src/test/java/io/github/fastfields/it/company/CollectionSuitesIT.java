package io.github.fastfields.it.company;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.subject.Figures;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Other people's tests give the same results on a rewritten library. */
@Tag("long")
class CollectionSuitesIT {
  @TempDir Path folder;

  @Test
  void guavaTestlibOnJcTools() throws Exception {
    List<String> before = resultsOf(Jvm.on(Jdk.JDK_25).allow());
    long passed = before.stream().filter(line -> line.endsWith(" passed")).count();
    Figures.keep("collection-suites", "tests=" + before.size() + "\npassed=" + passed + "\n");
    assertThat(passed).isGreaterThan(2000);

    for (String strict : List.of("strict=true", "strict=false")) {
      Path file = Shops.reportIn(folder);
      List<String> after =
          resultsOf(Jvm.on(Jdk.JDK_25).deny().agent(strict, "rules=all", "report=" + file));

      assertThat(after).as(strict).isEqualTo(before);
      JsonReport report = JsonReport.read(file);
      assertThat(report.outcomes("unsafe", "org.jctools")).containsOnly("direct", "linked");
      assertThat(report.lastResorts()).isEmpty();
      assertThat(report.netCalls()).isEmpty();
    }
  }

  private static List<String> resultsOf(Jvm jvm) throws Exception {
    return jvm.flags("-XX:TieredStopAtLevel=1")
        .libraries("jctools-core", "guava-", "failureaccess", "junit-4", "hamcrest")
        .run(CollectionSuites.class)
        .silently()
        .lines()
        .sorted()
        .toList();
  }
}
