package io.github.fastfields.it.agent.programs;

import io.github.fastfields.agent.FastFields;
import java.nio.file.Files;
import java.nio.file.Path;

/** Programs that get the agent after they have started. */
public final class Late {
  private Late() {}

  public static final class Installs {
    public static void main(String[] args) {
      // Loaded, and so retransformed, but not yet initialised.
      System.out.println(Counter.class.getSimpleName());
      try {
        FastFields.install("nonsense=1");
      } catch (IllegalArgumentException expected) {
        System.out.println("refused");
      }
      FastFields.install(args[0]);
      FastFields.install();
      Counter.main(args);
    }
  }

  /** Uses Unsafe, waits for the end of its input, and uses it again. */
  public static final class Waits {
    public static void main(String[] args) throws Exception {
      Counter counter = new Counter();
      System.out.println(counter.next());
      Files.createFile(Path.of(args[0]));
      System.in.readAllBytes();
      System.out.println(counter.next());
    }
  }

  public static final class InstallsAfterOffsets {
    public static void main(String[] args) {
      Counter.main(args);
      FastFields.install();
      System.out.println(System.getProperty("sun.misc.unsafe.memory.access"));
      Counter.main(args);
    }
  }
}
