package io.github.fastfields.report;

import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.report.model.OriginNames;
import java.io.File;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the source file of a class, as a path that a code scanning service can link to. */
final class SourcePaths {
  private static final List<String> EXTENSIONS = List.of(".java", ".kt", ".scala", ".groovy");

  private final List<Path> roots;

  SourcePaths(List<Path> roots) {
    this.roots = roots.stream().map(root -> root.toAbsolutePath().normalize()).toList();
  }

  /** From the repository's root if a source root has the file, and otherwise from its package. */
  String uriOf(CodeLocation at) {
    int dot = at.className().lastIndexOf('.');
    String folder = at.className().substring(0, dot + 1).replace('.', '/');
    String type = at.className().substring(dot + 1);
    String known = at.sourceFile() == null ? null : OriginNames.fileName(at.sourceFile());
    List<String> names =
        known != null
            ? List.of(known)
            : EXTENSIONS.stream().map(end -> type.split("\\$", -1)[0] + end).toList();
    for (Path root : roots) {
      for (String name : names) {
        File file = new File(root.toFile(), folder + name);
        if (file.isFile()) {
          Path path = repositoryOf(root).relativize(file.toPath().normalize());
          return encoded(path.toString().replace(File.separatorChar, '/'));
        }
      }
    }
    if (at.className().contains("/")) {
      // A failure names a file by its path.
      return encoded(at.className());
    }
    return encoded(folder + (known != null ? known : type + ".class"));
  }

  /**
   * Without a Git checkout above it, the working folder if that holds it, or else the root itself.
   */
  private static Path repositoryOf(Path root) {
    for (Path folder = root; folder != null; folder = folder.getParent()) {
      if (Files.exists(folder.resolve(".git"))) {
        return folder;
      }
    }
    Path working = Path.of("").toAbsolutePath();
    return root.startsWith(working) ? working : root;
  }

  private static String encoded(String path) {
    return Stream.of(path.split("/"))
        .filter(name -> !name.isEmpty())
        .map(name -> URLEncoder.encode(name, StandardCharsets.UTF_8).replace("+", "%20"))
        .collect(Collectors.joining("/"));
  }
}
