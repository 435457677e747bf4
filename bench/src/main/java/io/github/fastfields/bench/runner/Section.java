package io.github.fastfields.bench.runner;

import java.util.Locale;

/** A part of the table and the chart: the benchmarks of one package. */
enum Section {
  LIBRARIES("Whole operations in libraries"),
  MICRO("Single accesses and fences"),
  RULES("Rules that make code faster");

  private final String title;

  Section(String title) {
    this.title = title;
  }

  static Section of(Class<?> benchmark) {
    String name = benchmark.getPackageName();
    return valueOf(name.substring(name.lastIndexOf('.') + 1).toUpperCase(Locale.ROOT));
  }

  String title() {
    return title;
  }
}
