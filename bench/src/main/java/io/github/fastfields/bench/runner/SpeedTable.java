package io.github.fastfields.bench.runner;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.github.fastfields.bench.Column;
import io.github.fastfields.bench.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** The results as Markdown: a table for each section, and what they were measured on. */
final class SpeedTable {
  private static final String LEGEND =
      """
      Speed with the agent over speed without it, ± one standard error. Above 1 is faster.
      A line that starts with ↳ is another way to do the row's work, run without the agent and \
      divided by the same baseline.
      Time and allocation are per operation on JDK 25 in C2, without → with the agent.
      """;

  private final Results results;

  SpeedTable(Results results) {
    this.results = results;
  }

  String markdown(List<Workload> workloads) {
    StringBuilder text = new StringBuilder(LEGEND);
    workloads.stream()
        .collect(groupingBy(Workload::section, TreeMap::new, toList()))
        .forEach((section, rows) -> text.append("\n### " + section.title() + "\n\n" + table(rows)));
    List<Cell> cells = workloads.stream().flatMap(row -> results.of(row).stream()).toList();
    return text
        + "\nMeasured with JDK %s on %s.\n"
            .formatted(
                distinct(cells, Cell::jdk, " and "),
                distinct(cells, Cell::conditions, ", and on "));
  }

  private String table(List<Workload> rows) {
    List<Column> columns =
        Stream.of(Column.values())
            .filter(column -> rows.stream().anyMatch(row -> results.find(row, column).isPresent()))
            .toList();
    List<String> titles = new ArrayList<>(List.of("Workload"));
    columns.forEach(column -> titles.add("JDK " + column.jdk() + ", " + column.compiler()));
    titles.addAll(List.of("Time, ns", "Allocation, B"));
    StringBuilder table = new StringBuilder(Markdown.header(titles));
    for (Workload row : rows) {
      table.append(line(row, columns));
      for (Row.Beside other : row.row().beside()) {
        table.append(besideLine(row, other.value(), columns));
      }
    }
    return table.toString();
  }

  private String line(Workload row, List<Column> columns) {
    List<String> line = new ArrayList<>(List.of(row.row().value()));
    columns.forEach(column -> line.add(text(row, column, cell -> cell.ratio().toString())));
    line.add(text(row, Column.JDK25_C2, Cell::time));
    line.add(text(row, Column.JDK25_C2, Cell::allocation));
    return Markdown.line(line);
  }

  private String besideLine(Workload row, String name, List<Column> columns) {
    if (results.of(row).stream().noneMatch(cell -> cell.beside().containsKey(name))) {
      return "";
    }
    List<String> line = new ArrayList<>(List.of("↳ " + name));
    for (Column column : columns) {
      line.add(
          results
              .find(row, column)
              .flatMap(cell -> cell.speedBeside(name))
              .map(Ratio::toString)
              .orElse(""));
    }
    line.addAll(List.of("", ""));
    return Markdown.line(line);
  }

  private String text(Workload row, Column column, Function<Cell, String> part) {
    return results.find(row, column).map(part).orElse("");
  }

  private static String distinct(List<Cell> cells, Function<Cell, String> part, String separator) {
    return cells.stream().map(part).distinct().sorted().collect(joining(separator));
  }
}
