package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_25;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.ArrayEdges;
import io.github.fastfields.it.subject.BuildTime;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The slow path and hot code each guard arrays in their own way, under the agent and without it.
 */
class ArrayGuardsIT {
  @Test
  void allAgreeAtEveryEdge(@TempDir Path folder) throws Exception {
    List<String> inside = List.of("0 [10]", "4 [11]", "8 [12]");
    // Misaligned, next to the array, and so far off that a cut index would land inside again.
    List<String> refused =
        LongStream.of(1, 2, 9, -1, -4, 12, 1L << 32, 1L << 34, -(1L << 34), Long.MIN_VALUE)
            .mapToObj(distance -> distance + " [UnsupportedOperationException]")
            .toList();
    List<String> expected = Stream.concat(inside.stream(), refused.stream()).toList();
    String[] distances =
        expected.stream().map(line -> line.split(" ", -1)[0]).toArray(String[]::new);

    Path report = folder.resolve("report.json");
    Jvm jvm = Jvm.on(JDK_25).deny().agent("strict=true", "report=" + report);
    assertThat(jvm.run(ArrayEdges.class, distances).out().lines()).isEqualTo(expected);
    assertThat(JsonReport.read(report).outcomes("unsafe", ArrayEdges.Sites.class.getName()))
        .containsOnly("linked");
    assertThat(
            BuildTime.run(Jvm.on(JDK_25).deny(), folder, ArrayEdges.class, distances).out().lines())
        .isEqualTo(expected);
  }
}
