package io.github.fastfields.it.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.fastfields.it.subject.Effort;
import io.github.fastfields.it.subject.Figures;
import io.github.fastfields.it.subject.Ledger;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** No deadlock and no leak, under {@code deny}, where a site that is not rewritten throws. */
@Tag("long")
class LoadIT {
  private static final long MEGABYTE = 1 << 20;

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"JDK_25, true", "JDK_25, false", "JDK_17, false"})
  void manyThreadsLoadAndLinkAtOnce(Jdk jdk, boolean strict) throws Exception {
    Output output =
        jvm(jdk, strict).libraries("jctools-core").run(Crowd.class, "" + 5 * Effort.FACTOR);

    assertThat(output.silently()).isEqualTo("[" + Ledger.SUMMARY + ", sum 4950]\n");
    assertThat(report().outcomes("unsafe", "org.jctools")).contains("direct");
    assertThat(report().failures()).isEmpty();
  }

  @Test
  void droppedLoadersAreCollected() throws Exception {
    // By default a full collection keeps soft references and some garbage, which looks like a leak.
    Jvm jvm =
        jvm(Jdk.JDK_25, true).flags("-XX:SoftRefLRUPolicyMSPerMB=0", "-XX:MarkSweepDeadRatio=0");

    Properties used = measure(jvm, LoaderChurn.class, 10_000);

    assertThat(used.getProperty("late.loaders")).isEqualTo("0");
    assertThat(growth(used, "metaspace")).isLessThan(MEGABYTE);
    assertThat(growth(used, "heap")).isLessThan(MEGABYTE);
    assertThat(report().outcomes("unsafe", LoaderChurn.Plugin.class.getName()))
        .containsOnly("direct", "linked");
  }

  /** A leak would be 900 MB. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void freedNativeMemoryIsGivenBack(boolean strict) throws Exception {
    assumeTrue(Files.exists(NativeChurn.STATUS), "resident memory is read as on Linux");
    Jvm jvm = jvm(Jdk.JDK_25, strict).flags("-Xms64m", "-Xmx64m", "-XX:+AlwaysPreTouch");

    Properties used = measure(jvm, NativeChurn.class, 1_000_000);

    assertThat(growth(used, "resident")).isLessThan(8 * MEGABYTE);
    assertThat(report().outcomes("unsafe", NativeChurn.class.getName())).containsOnly("linked");
    assertThat(report().lastResorts()).isEmpty();
  }

  private Jvm jvm(Jdk jdk, boolean strict) {
    return Jvm.on(jdk)
        .flags("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
        .deny()
        .nativeAccess()
        .agent("strict=" + strict, "report=" + folder.resolve("report.json"));
  }

  private JsonReport report() throws IOException {
    return JsonReport.read(folder.resolve("report.json"));
  }

  private static Properties measure(Jvm jvm, Class<?> program, int count) throws Exception {
    return Figures.keep(program.getSimpleName(), jvm.run(program, "" + count).silently());
  }

  private static long growth(Properties used, String what) {
    return Long.parseLong(used.getProperty("late." + what))
        - Long.parseLong(used.getProperty("early." + what));
  }
}
