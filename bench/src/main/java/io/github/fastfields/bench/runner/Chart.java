package io.github.fastfields.bench.runner;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.github.fastfields.bench.Column;
import java.util.List;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The results as bars that grow from 1, with a panel for each compiler on one JDK. */
final class Chart {
  private static final int WIDTH = 980;
  private static final int MARGIN = 20;
  private static final int LABEL_WIDTH = 390;
  private static final int FIGURE_WIDTH = 44;
  private static final int PANEL_GAP = 22;
  private static final int ROW_HEIGHT = 22;

  private final Results results;
  private final Svg svg = new Svg();
  private int top = 84;

  Chart(Results results) {
    this.results = results;
  }

  /** Shows the newest JDK that was measured; the table has the others. */
  String svg(List<Workload> workloads) {
    List<Column> measured =
        Stream.of(Column.values())
            .filter(column -> workloads.stream().anyMatch(row -> has(row, column)))
            .toList();
    int jdk = measured.get(0).jdk();
    List<Column> columns = measured.stream().filter(column -> column.jdk() == jdk).toList();
    String title = "Speed with fastfields over speed without it, JDK " + jdk;
    svg.text(MARGIN, 28, "title", title);
    legend(56);
    workloads.stream()
        .filter(row -> columns.stream().anyMatch(column -> has(row, column)))
        .collect(groupingBy(Workload::section, TreeMap::new, toList()))
        .forEach((section, rows) -> section(section, rows, columns));
    return svg.document(title, WIDTH, top);
  }

  private void legend(int y) {
    svg.bar(20, 36, y, 10, "faster");
    svg.text(42, y, "note", "faster");
    svg.bar(92, 108, y, 10, "slower");
    svg.text(114, y, "note", "slower");
    svg.bar(168, 184, y, 10, "even");
    svg.text(190, y, "note", "within noise");
    svg.line(274, y, 292, y, "error");
    svg.text(298, y, "note", "standard error");
    svg.diamond(398, y, "beside");
    svg.text(408, y, "note", "fastest alternative without the agent");
    svg.text(WIDTH - MARGIN, y, "note end", "logarithmic scales");
  }

  private void section(Section section, List<Workload> rows, List<Column> columns) {
    svg.text(MARGIN, top + 10, "heading", section.title());
    for (int i = 0; i < rows.size(); i++) {
      if (i % 2 == 0) {
        svg.bar(MARGIN - 6, WIDTH - MARGIN + 6, middle(i), ROW_HEIGHT, "stripe");
      }
      svg.text(MARGIN, middle(i), "label", rows.get(i).row().value().replace("`", ""));
    }
    double left = MARGIN + LABEL_WIDTH;
    double pitch = (WIDTH - MARGIN - left + PANEL_GAP) / columns.size();
    for (Column column : columns) {
      DoubleStream marks =
          rows.stream()
              .flatMap(row -> columns.stream().flatMap(each -> marks(row, each).boxed()))
              .mapToDouble(Double::doubleValue);
      panel(rows, column, Axis.covering(marks, left, pitch - PANEL_GAP - FIGURE_WIDTH));
      left += pitch;
    }
    top += (rows.size() + 3) * ROW_HEIGHT;
  }

  private void panel(List<Workload> rows, Column column, Axis axis) {
    double first = middle(0) - ROW_HEIGHT / 2.0;
    double last = first + rows.size() * ROW_HEIGHT;
    svg.text(axis.x(1), top + 10, "heading middle", column.compiler());
    for (double tick : axis.ticks()) {
      svg.line(axis.x(tick), first, axis.x(tick), last, tick == 1 ? "parity" : "grid");
      svg.text(axis.x(tick), last + 10, "note middle", Ratio.plain(tick) + "×");
    }
    for (int i = 0; i < rows.size(); i++) {
      double y = middle(i);
      results.find(rows.get(i), column).ifPresent(cell -> cell(cell, axis, y));
    }
  }

  private void cell(Cell cell, Axis axis, double y) {
    Ratio ratio = cell.ratio();
    svg.bar(axis.x(1), axis.x(ratio.value()), y, 12, style(ratio));
    svg.line(
        axis.x(ratio.value() - ratio.error()),
        y,
        axis.x(ratio.value() + ratio.error()),
        y,
        "error");
    fastestBeside(cell).ifPresent(speed -> svg.diamond(axis.x(speed), y, "beside"));
    svg.text(axis.left() + axis.width() + FIGURE_WIDTH, y, "end", ratio.figure());
  }

  private static String style(Ratio ratio) {
    if (Math.abs(ratio.value() - 1) <= 2 * ratio.error()) {
      return "even";
    }
    return ratio.value() > 1 ? "faster" : "slower";
  }

  /** Every ratio that is drawn for a cell. */
  private DoubleStream marks(Workload row, Column column) {
    return results.find(row, column).stream()
        .flatMapToDouble(
            cell -> DoubleStream.of(cell.ratio().value(), fastestBeside(cell).orElse(0)))
        .filter(mark -> mark > 0);
  }

  private static OptionalDouble fastestBeside(Cell cell) {
    return cell.beside().values().stream().mapToDouble(side -> cell.speedOf(side).value()).max();
  }

  private boolean has(Workload row, Column column) {
    return results.find(row, column).isPresent();
  }

  private double middle(int row) {
    return top + (row + 1.5) * ROW_HEIGHT + 2;
  }
}
