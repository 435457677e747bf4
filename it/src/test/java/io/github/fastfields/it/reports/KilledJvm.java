package io.github.fastfields.it.reports;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.JsonReport;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/** Ends a JVM as {@code kill -9} does, with no chance to write anything more. */
final class KilledJvm {
  private KilledJvm() {}

  static void onceItReportsALastResort(Process jvm, Path report) throws Exception {
    try {
      long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(1);
      // Each read parses, so a report that is half written would fail here.
      while (!Files.exists(report) || JsonReport.read(report).lastResorts().isEmpty()) {
        assertThat(jvm.isAlive() && System.nanoTime() - deadline < 0)
            .as("a report appears")
            .isTrue();
        Thread.sleep(50);
      }
    } finally {
      jvm.destroyForcibly().waitFor();
    }
  }
}
