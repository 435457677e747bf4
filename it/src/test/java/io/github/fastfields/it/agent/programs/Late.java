package io.github.fastfields.it.agent.programs;

import io.github.fastfields.agent.FastFields;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CyclicBarrier;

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

  public static final class InstallsTwice {
    public static void main(String[] args) throws Throwable {
      FastFields.install("strict=true,permit=invoke-cleaner:final-field-write");
      FastFields.install("strict=true,permit=final-field-write:invoke-cleaner");
      Cleans.main(args);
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

  public static final class InstallsFromThreads {
    public static void main(String[] args) throws Exception {
      CyclicBarrier start = new CyclicBarrier(4);
      List<Thread> threads = new ArrayList<>();
      for (int i = 0; i < start.getParties(); i++) {
        threads.add(new Thread(() -> installAfter(start)));
      }
      threads.forEach(Thread::start);
      for (Thread thread : threads) {
        thread.join();
      }
      Counter.main(args);
    }

    private static void installAfter(CyclicBarrier start) {
      try {
        start.await();
      } catch (Exception e) {
        throw new IllegalStateException(e);
      }
      FastFields.install();
    }
  }

  /** Is left out of the build-time rewrite, so the agent's runtime serves it. */
  public static final class Unrewritten {
    static int shared = 7;

    public static boolean agreesOnOffsets() throws Exception {
      Field field = Unrewritten.class.getDeclaredField("shared");
      long offset = InstallsAfterOffsets.offsetOf(field);
      return Unsafes.UNSAFE.staticFieldOffset(field) == offset
          && Unsafes.UNSAFE.getInt(Unrewritten.class, offset) == 7;
    }
  }

  public static final class InstallsAfterOffsets {
    static long offsetOf(Field field) {
      return Unsafes.UNSAFE.staticFieldOffset(field);
    }

    public static void main(String[] args) throws Exception {
      Counter.main(args);
      // The JDK has read its mode long ago, so this changes nothing.
      System.setProperty("sun.misc.unsafe.memory.access", args[0]);
      FastFields.install();
      System.out.println(
          Unrewritten.agreesOnOffsets()
              + " "
              + System.getProperty("sun.misc.unsafe.memory.access"));
      Counter.main(args);
    }
  }
}
