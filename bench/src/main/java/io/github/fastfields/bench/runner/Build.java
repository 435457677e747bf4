package io.github.fastfields.bench.runner;

import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** What Maven built, found from where the runner itself is, so that any working folder will do. */
final class Build {
  private Build() {}

  /** A path under {@code bench/target}. */
  static Path target(String name) {
    try {
      return Path.of(Build.class.getProtectionDomain().getCodeSource().getLocation().toURI())
          .resolveSibling(name)
          .normalize();
    } catch (URISyntaxException e) {
      throw new IllegalStateException(e);
    }
  }

  static Path agent() {
    return target("../../agent/target/fastfields.jar");
  }

  static Path jdkList() {
    return target("../../runtime/target/jdks.xml");
  }

  static Path library(String artifact) throws IOException {
    try (Stream<Path> jars = Files.list(target("lib"))) {
      return jars.filter(jar -> jar.getFileName().toString().startsWith(artifact + "-"))
          .findFirst()
          .orElseThrow(() -> missing(target("lib/" + artifact + "-*.jar")));
    }
  }

  static Path require(Path file) {
    if (!Files.exists(file)) {
      throw missing(file);
    }
    return file;
  }

  private static BenchException missing(Path file) {
    return new BenchException(
        file + " is missing. Build it with: mvn -pl bench -am -DskipTests package");
  }
}
