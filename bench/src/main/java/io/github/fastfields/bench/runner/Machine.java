package io.github.fastfields.bench.runner;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The hardware that figures are quoted with. */
final class Machine {
  private static final Path CPU_INFO = Path.of("/proc/cpuinfo");

  private Machine() {}

  static String describe() throws IOException {
    String processor = System.getProperty("os.arch");
    if (Files.isReadable(CPU_INFO)) {
      processor =
          Files.readAllLines(CPU_INFO).stream()
              .filter(line -> line.startsWith("model name"))
              .map(line -> line.substring(line.indexOf(':') + 1).strip())
              .findFirst()
              .orElse(processor);
    }
    return "%d cores of %s, %s"
        .formatted(
            Runtime.getRuntime().availableProcessors(), processor, System.getProperty("os.name"));
  }
}
