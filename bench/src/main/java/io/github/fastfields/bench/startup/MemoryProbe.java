package io.github.fastfields.bench.startup;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Runs another main class, and at exit writes the heap in use, the metaspace in use and the number
 * of loaded classes, one a line. Arguments: the file, the main class, and its own arguments.
 */
public final class MemoryProbe implements Runnable {
  private final Path file;

  private MemoryProbe(Path file) {
    this.file = file;
  }

  public static void main(String[] args) throws ReflectiveOperationException {
    Runtime.getRuntime().addShutdownHook(new Thread(new MemoryProbe(Path.of(args[0]))));
    Method main = Class.forName(args[1]).getMethod("main", String[].class);
    main.setAccessible(true);
    main.invoke(null, (Object) Arrays.copyOfRange(args, 2, args.length));
  }

  @Override
  public void run() {
    Runtime runtime = Runtime.getRuntime();
    // The least of several, since other shutdown hooks allocate while this one runs.
    long heap = Long.MAX_VALUE;
    for (int i = 0; i < 3; i++) {
      runtime.gc();
      heap = Math.min(heap, runtime.totalMemory() - runtime.freeMemory());
    }
    long metaspace = 0;
    for (MemoryPoolMXBean pool : ManagementFactory.getMemoryPoolMXBeans()) {
      if (pool.getName().equals("Metaspace")) {
        metaspace = pool.getUsage().getUsed();
      }
    }
    int classes = ManagementFactory.getClassLoadingMXBean().getLoadedClassCount();
    try {
      Files.writeString(file, heap + "\n" + metaspace + "\n" + classes + "\n");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
