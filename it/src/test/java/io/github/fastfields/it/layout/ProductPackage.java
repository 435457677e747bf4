package io.github.fastfields.it.layout;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A package of the product, by its source files. */
record ProductPackage(String name, List<Path> files) {
  static final String PREFIX = "io.github.fastfields.";
  static final List<Path> MODULES =
      Stream.of(
              "runtime",
              "transformers",
              "report",
              "offline",
              "agent",
              "maven-plugin",
              "gradle-plugin",
              "byte-buddy-plugin")
          .map(module -> Path.of("..", module))
          .toList();

  private static final String STATEMENT = "May depend on";
  private static final Pattern NAME = Pattern.compile("\\{@code[\\s*]+([a-z][a-z.]*\\*?)}");

  static List<ProductPackage> all() {
    return MODULES.stream()
        .flatMap(module -> filesIn(module.resolve("src/main"), ".java"))
        .filter(file -> !file.endsWith("module-info.java"))
        .collect(groupingBy(ProductPackage::nameOf, TreeMap::new, toList()))
        .entrySet()
        .stream()
        .map(entry -> new ProductPackage(entry.getKey(), entry.getValue()))
        .toList();
  }

  static Stream<Path> filesIn(Path folder, String extension) {
    try (Stream<Path> all = Files.walk(folder)) {
      return all.filter(file -> file.toString().endsWith(extension)).toList().stream();
    } catch (IOException problem) {
      throw new UncheckedIOException(problem);
    }
  }

  private static String nameOf(Path source) {
    String dotted = source.getParent().toString().replaceAll("[/\\\\]", ".");
    return dotted.substring(dotted.indexOf(PREFIX));
  }

  /**
   * The packages that its package-info names after "May depend on", as ArchUnit's patterns. There
   * they are relative to the project's package, and end in {@code .*} to include those below.
   */
  List<String> statedDependencies() throws IOException {
    Path info =
        files.stream()
            .filter(file -> file.endsWith("package-info.java"))
            .findAny()
            .orElseThrow(() -> new AssertionError(name + " has no package-info.java"));
    String text = Files.readString(info).replaceAll("\\s*\\n \\* ", " ");
    if (!text.contains(STATEMENT)) {
      throw new AssertionError(info + " has no sentence that starts '" + STATEMENT + "'");
    }
    return NAME.matcher(text.substring(text.indexOf(STATEMENT)))
        .results()
        .map(found -> PREFIX + found.group(1).replace(".*", ".."))
        .toList();
  }

  @Override
  public String toString() {
    return name;
  }
}
