package io.github.fastfields.bench.runner;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fastfields.bench.Column;
import io.github.fastfields.bench.runner.Cell.Score;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.InputSource;

class ResultsTest {
  private final Workload queue = Workloads.named("libraries.JcToolsQueue.offerAndPoll");

  @TempDir Path folder;

  @Test
  void piecesAccumulateAndALaterMeasurementReplacesAnEarlierOne() throws IOException {
    Results.in(folder).put(cell(Column.JDK25_C2, 40));
    Results.in(folder).put(cell(Column.JDK25_C1, 20));
    Results.in(folder).put(cell(Column.JDK25_C2, 10));
    Results.in(folder).draw(Workload.all());

    assertThat(Files.readAllLines(folder.resolve("speed.md")))
        .contains(
            "| Workload | JDK 25, C2 | JDK 25, C1 | Time, ns | Allocation, B |",
            "| JCTools 4.0.5, SPSC offer and poll | 0.90 | 0.45" + " | 9.00 → 10.0 | 0 → 16 |",
            "| ↳ its atomic queue | 0.75 | 0.75 |  |  |",
            "Measured with JDK 25.0.1 on a machine.");
  }

  @Test
  void theChartShowsEachRatio() throws IOException, XPathExpressionException {
    Results results = Results.in(folder);
    results.put(cell(Column.JDK25_C2, 10));
    results.put(cell(Column.JDK25_C1, 20));
    results.draw(Workload.all());

    InputSource chart = new InputSource(folder.resolve("speed.svg").toUri().toString());
    assertThat(XPathFactory.newInstance().newXPath().evaluate("(//*[@class='end'])[last()]", chart))
        .isEqualTo("0.45");
  }

  @Test
  void aDamagedFileIsRefusedAndKept() throws IOException {
    Path file = Files.writeString(folder.resolve("speed.json"), "[{\"row\": ");
    assertThatThrownBy(() -> Results.in(folder)).hasMessageContaining("is not a results file");
    assertThat(file).hasContent("[{\"row\": ");
  }

  private Cell cell(Column column, double nanosAfter) {
    return new Cell(
        queue.id(),
        column,
        "25.0.1",
        "a machine",
        List.of(new Score(9, 0)),
        List.of(new Score(nanosAfter, 16)),
        Map.of("its atomic queue", List.of(new Score(12, 0))));
  }
}
