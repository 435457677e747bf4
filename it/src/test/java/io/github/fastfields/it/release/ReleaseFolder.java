package io.github.fastfields.it.release;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.github.fastfields.it.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What the profile {@code release} has written, and the builds that use it. */
final class ReleaseFolder {
  static final String VERSION = System.getProperty("fastfields.version");

  private ReleaseFolder() {}

  /** Without that profile, the test is skipped. */
  static Path path() {
    String folder = System.getProperty("fastfields.release");
    assumeTrue(folder != null, "the release folder is written only with -Prelease");
    return Path.of(folder);
  }

  static String repositoryUrl() {
    return path().resolve("repository").toUri().toString();
  }

  /** Copies a build out of the checkout, to a path with a space in it. */
  static Path copyOfBuild(String name, Path parent) throws IOException {
    Path source = Jvm.TEST_CLASSES.resolve("builds").resolve(name);
    Path copy = parent.toRealPath().resolve("my " + name);
    try (Stream<Path> files = Files.walk(source)) {
      for (Path file : files.toList()) {
        Files.copy(file, copy.resolve(source.relativize(file)));
      }
    }
    return copy;
  }

  /** The start script of a tool, which on Windows has this extension. */
  static String script(Path withoutExtension, String onWindows) {
    return withoutExtension
        + (System.getProperty("os.name").startsWith("Windows") ? onWindows : "");
  }
}
