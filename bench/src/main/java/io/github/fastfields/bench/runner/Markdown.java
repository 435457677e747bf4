package io.github.fastfields.bench.runner;

import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;

/** Lines of a Markdown table. */
final class Markdown {
  private Markdown() {}

  static String header(List<String> titles) {
    return line(titles) + "|" + String.join("", Collections.nCopies(titles.size(), "---|")) + "\n";
  }

  static String line(List<String> cells) {
    return cells.stream()
        .map(cell -> cell.replace("|", "\\|"))
        .collect(Collectors.joining(" | ", "| ", " |\n"));
  }
}
