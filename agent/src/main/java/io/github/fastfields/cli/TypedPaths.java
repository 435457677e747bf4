package io.github.fastfields.cli;

import io.github.fastfields.transformers.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.PatternSyntaxException;
import java.util.stream.Stream;
import picocli.CommandLine.TypeConversionException;

/** Reads paths as people type them, including what no shell has expanded. */
final class TypedPaths {
  private TypedPaths() {}

  /** The value of an option. Shells leave the tilde in {@code --out=~/x} alone. */
  static Path one(String typed) {
    if (typed.isEmpty()) {
      throw new TypeConversionException("the path is empty");
    }
    try {
      return atHome(typed);
    } catch (InvalidPathException unnamable) {
      throw new TypeConversionException(explain(unnamable));
    }
  }

  /** Each of these may be a path, a class path, or end in a wildcard. */
  static List<Path> all(List<String> typed) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (String word : typed) {
      if (!word.isEmpty() && new File(word).exists()) {
        paths.add(Path.of(word));
        continue;
      }
      List<String> parts =
          Stream.of(word.split(File.pathSeparator)).filter(part -> !part.isBlank()).toList();
      if (parts.isEmpty()) {
        throw new UsageException("a path is empty; write . for the current folder");
      }
      for (String part : parts) {
        paths.addAll(expand(part));
      }
    }
    return paths;
  }

  /** As in {@code java -cp}, a bare {@code *} stands for the jars of a folder. */
  private static List<Path> expand(String typed) throws IOException {
    int nameAt = Math.max(typed.lastIndexOf('/'), typed.lastIndexOf(File.separatorChar)) + 1;
    String name = typed.substring(nameAt);
    if (!name.contains("*")) {
      return List.of(atHome(typed));
    }
    Path folder = atHome(typed.substring(0, nameAt));
    List<Path> matches = List.of();
    try (Stream<Path> files = Files.list(folder)) {
      PathMatcher matcher =
          folder
              .getFileSystem()
              .getPathMatcher("glob:" + (name.equals("*") ? "*.{jar,JAR}" : name));
      matches = files.filter(file -> matcher.matches(file.getFileName())).sorted().toList();
    } catch (NoSuchFileException | PatternSyntaxException nothing) {
      // Answered below, like any other pattern that matches nothing.
    }
    if (matches.isEmpty()) {
      throw new IOException(typed + ": no file matches; check the path");
    }
    return matches;
  }

  private static Path atHome(String typed) {
    return typed.equals("~") || typed.startsWith("~/")
        ? Path.of(System.getProperty("user.home"), typed.substring(1))
        : Path.of(typed);
  }

  static String explain(InvalidPathException unnamable) {
    return "%s: Java cannot name this file (%s); for accents, set a UTF-8 locale: LC_ALL=C.UTF-8"
        .formatted(unnamable.getInput(), unnamable.getReason());
  }
}
