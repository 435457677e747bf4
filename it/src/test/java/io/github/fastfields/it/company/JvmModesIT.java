package io.github.fastfields.it.company;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.subject.Ledger;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Object layouts, collectors and virtual threads. */
@Tag("long")
class JvmModesIT {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "JDK_25, -XX:+UseCompactObjectHeaders",
    "JDK_25, -XX:-UseCompressedOops",
    "JDK_25, -XX:ObjectAlignmentInBytes=64",
    "JDK_25, -XX:+UseZGC",
    "JDK_25, -Xint",
    "JDK_17, -XX:-UseCompressedOops",
    "JDK_17, -XX:+UseZGC"
  })
  void withComputedAndWithRealOffsets(Jdk jdk, String flag) throws Exception {
    Jvm strict = Shops.strictly(Jvm.on(jdk), folder);
    Jvm withNet = Jvm.on(jdk).deny().nativeAccess().agent("report=" + Shops.reportIn(folder));

    for (Jvm jvm : jdk == Jdk.JDK_17 ? List.of(strict) : List.of(strict, withNet)) {
      jvm.flags("-XX:+UnlockExperimentalVMOptions", flag).libraries("jctools-core");

      assertThat(jvm.run(Shop.class).silently()).isEqualTo(Shop.OUTPUT);
      JsonReport report = Shops.assertRewritten(folder);
      assertThat(report.lastResorts()).isEmpty();
      assertThat(report.netCalls()).isEmpty();
    }
  }

  /** Many virtual threads are the first to load, link and relink the sites. */
  static final class VirtualThreads {
    public static void main(String[] arguments) throws Exception {
      ExecutorService threads =
          (ExecutorService)
              Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
      Callable<String> task =
          () -> {
            Ledger ledger = new Ledger();
            Thread.sleep(1);
            return ledger.get();
          };
      Set<String> summaries = new TreeSet<>();
      for (Future<String> summary : threads.invokeAll(Collections.nCopies(2000, task))) {
        summaries.add(summary.get());
      }
      summaries.forEach(System.out::println);
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 4})
  void virtualThreads(int carriers) throws Exception {
    Jvm jvm =
        Shops.strictly(Jvm.on(Jdk.JDK_25), folder)
            .flags("-Djdk.virtualThreadScheduler.parallelism=" + carriers)
            .flags("-Djdk.virtualThreadScheduler.maxPoolSize=" + carriers);

    assertThat(jvm.run(VirtualThreads.class).silently()).isEqualTo(Ledger.SUMMARY + "\n");
    Shops.assertRewritten(folder);
  }
}
