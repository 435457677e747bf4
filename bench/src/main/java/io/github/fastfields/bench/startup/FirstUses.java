package io.github.fastfields.bench.startup;

import static io.github.fastfields.bench.micro.Unsafes.UNSAFE;

import java.lang.reflect.Field;

/** Times what happens once in a JVM, which JMH cannot repeat. */
public final class FirstUses {
  private static final int READS = 2_000_000;

  private static final class Initialising {
    static final double NANOS_PER_READ;

    @SuppressWarnings("UnusedVariable") // Read through Unsafe.
    static int value = 1;

    static {
      Field field = fieldOf(Initialising.class, "value");
      Object base = UNSAFE.staticFieldBase(field);
      long offset = UNSAFE.staticFieldOffset(field);
      long start = System.nanoTime();
      long sum = read(base, offset);
      NANOS_PER_READ = (System.nanoTime() - start) / (double) sum;
    }
  }

  private FirstUses() {}

  private static Field fieldOf(Class<?> type, String name) {
    try {
      return type.getDeclaredField(name);
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(e);
    }
  }

  private static long read(Object base, long offset) {
    long sum = 0;
    for (int i = 0; i < READS; i++) {
      sum += UNSAFE.getInt(base, offset);
    }
    return sum;
  }

  public static void main(String[] arguments) {
    double perRead = Initialising.NANOS_PER_READ;
    long start = System.nanoTime();
    long block = UNSAFE.allocateMemory(Long.BYTES);
    long took = System.nanoTime() - start;
    UNSAFE.freeMemory(block);
    System.out.printf("a static field read inside its own initialiser: %.0f ns%n", perRead);
    System.out.printf("the first allocateMemory: %.0f ms%n", took / 1e6);
  }
}
