package io.github.fastfields.bench.runner;

import io.github.fastfields.bench.Column;
import io.github.fastfields.bench.Row;
import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.BenchmarkList;
import org.openjdk.jmh.runner.BenchmarkListEntry;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.VerboseMode;

/** A benchmark method that is a row of the table. */
record Workload(Class<?> type, String method, Row row) {

  /** Every row, in the table's order. */
  static List<Workload> all() {
    var silent =
        OutputFormatFactory.createFormatInstance(
            new PrintStream(OutputStream.nullOutputStream()), VerboseMode.SILENT);
    return BenchmarkList.defaultList().getAll(silent, List.of()).stream()
        .map(BenchmarkListEntry::getUserClassQName)
        .distinct()
        .flatMap(Workload::declaredIn)
        .sorted(
            Comparator.comparing(Workload::section)
                .thenComparing(workload -> workload.type().getName())
                .thenComparing(workload -> workload.row().value()))
        .toList();
  }

  private static Stream<Workload> declaredIn(String className) {
    try {
      // Not initialised: the runner's own JVM has no business with Unsafe.
      Class<?> type = Class.forName(className, false, Workload.class.getClassLoader());
      return Stream.of(type.getMethods())
          .filter(method -> method.isAnnotationPresent(Row.class))
          .map(method -> new Workload(type, method.getName(), method.getAnnotation(Row.class)));
    } catch (ClassNotFoundException e) {
      throw new BenchException(className + " must be a top-level class to be measured.", e);
    }
  }

  Section section() {
    return Section.of(type);
  }

  /** The name in patterns, results and logs, such as {@code micro.FieldRead.direct}. */
  String id() {
    return section().name().toLowerCase(Locale.ROOT) + "." + type.getSimpleName() + "." + method;
  }

  List<Row.Beside> beside(Column column) {
    return column.jdk() == Column.JDK25_C2.jdk() ? List.of(row.beside()) : List.of();
  }

  List<String> places() {
    return row.sites().length == 0 ? List.of(type.getName()) : List.of(row.sites());
  }
}
