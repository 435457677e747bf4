package io.github.fastfields.bench.runner;

/** The project's own rows, as fixtures. */
final class Workloads {
  private Workloads() {}

  static Workload named(String id) {
    return Workload.all().stream().filter(row -> row.id().equals(id)).findFirst().orElseThrow();
  }
}
