package io.github.fastfields.bench.runner;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import io.github.fastfields.bench.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The cells measured so far. They outlive a run, so that a long one can be made in pieces. */
final class Results {
  private static final Gson JSON = new GsonBuilder().setPrettyPrinting().create();

  private final Path file;
  private final List<Cell> cells = new ArrayList<>();

  private Results(Path file) {
    this.file = file;
  }

  static Results in(Path folder) throws IOException {
    Results results = new Results(folder.resolve("speed.json"));
    if (Files.exists(results.file)) {
      try {
        Cell[] saved = JSON.fromJson(Files.readString(results.file), Cell[].class);
        results.cells.addAll(saved == null ? List.of() : List.of(saved));
      } catch (JsonParseException e) {
        throw new BenchException(
            results.file + " is not a results file. Remove it, or choose another --out.", e);
      }
    }
    return results;
  }

  Optional<Cell> find(Workload workload, Column column) {
    return cells.stream().filter(cell -> is(cell, workload.id(), column)).findFirst();
  }

  List<Cell> of(Workload workload) {
    return Stream.of(Column.values()).flatMap(column -> find(workload, column).stream()).toList();
  }

  /** Replaces any earlier measurement of the same cell. */
  void put(Cell cell) throws IOException {
    cells.removeIf(old -> is(old, cell.row(), cell.column()));
    cells.add(cell);
    save();
  }

  void remove(Workload workload, Column column) throws IOException {
    cells.removeIf(old -> is(old, workload.id(), column));
    save();
  }

  /** Writes the table and the chart beside the results, and says where. */
  void draw(List<Workload> workloads) throws IOException {
    List<Workload> measured = workloads.stream().filter(row -> !of(row).isEmpty()).toList();
    Path table = file.resolveSibling("speed.md");
    Path chart = file.resolveSibling("speed.svg");
    if (measured.isEmpty()) {
      Files.deleteIfExists(table);
      Files.deleteIfExists(chart);
      throw new BenchException(file + " holds no measurement, so there is nothing to draw.");
    }
    Files.writeString(table, new SpeedTable(this).markdown(measured));
    Files.writeString(chart, new Chart(this).svg(measured));
    System.out.println("Wrote " + table + " and " + chart);
  }

  /** By a rename, so that interrupting a run loses no finished cell. */
  private void save() throws IOException {
    Path draft = Files.writeString(file.resolveSibling("speed.json.part"), JSON.toJson(cells));
    Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
  }

  private static boolean is(Cell cell, String row, Column column) {
    return row.equals(cell.row()) && cell.column() == column;
  }
}
