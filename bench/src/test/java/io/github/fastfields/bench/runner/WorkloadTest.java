package io.github.fastfields.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.bench.Row;
import java.lang.reflect.Method;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openjdk.jmh.annotations.Benchmark;

/** Mistakes in a row's annotation, which would otherwise show only during a long run. */
class WorkloadTest {
  private final List<Workload> all = Workload.all();

  @Test
  void everyRowHasItsOwnName() {
    assertThat(all).extracting(row -> row.row().value()).isNotEmpty().doesNotHaveDuplicates();
  }

  @Test
  void everyAlternativeIsABenchmarkOrAFlag() {
    for (Workload workload : all) {
      List<String> benchmarks =
          Stream.of(workload.type().getMethods())
              .filter(method -> method.isAnnotationPresent(Benchmark.class))
              .map(Method::getName)
              .toList();
      for (Row.Beside other : workload.row().beside()) {
        if (other.flags().length == 0) {
          assertThat(other.method()).as(workload.id()).isIn(benchmarks);
        }
      }
    }
  }
}
