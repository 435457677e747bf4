package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** Makes each kind of first use where the stack or the heap is full, and again once it is not. */
public final class FirstUses {
  private enum Kind {
    NATIVE,
    ARRAY,
    WIDE,
    COPY,
    STATIC,
    FIELDS
  }

  private static int shared = 1;
  private static Object[] ballast;

  private FirstUses() {}

  private static final class Sites {
    static int use(Kind kind, Plugin plugin, Field field) {
      if (kind == Kind.NATIVE) {
        long block = UNSAFE.allocateMemory(8);
        UNSAFE.putLong(block, 1);
        int read = (int) UNSAFE.getLongVolatile(null, block);
        UNSAFE.freeMemory(block);
        return read;
      } else if (kind == Kind.ARRAY) {
        return UNSAFE.getInt(new byte[] {1, 0, 0, 1}, (long) Unsafe.ARRAY_BYTE_BASE_OFFSET) & 1;
      } else if (kind == Kind.WIDE) {
        return UNSAFE.getShort(new long[] {-1}, Unsafe.ARRAY_LONG_BASE_OFFSET + 1L) & 1;
      } else if (kind == Kind.COPY) {
        int[] target = new int[1];
        UNSAFE.copyMemory(
            new long[] {-1},
            Unsafe.ARRAY_LONG_BASE_OFFSET,
            target,
            Unsafe.ARRAY_INT_BASE_OFFSET,
            4);
        return target[0] & 1;
      } else if (kind == Kind.STATIC) {
        return UNSAFE.getInt(FirstUses.class, UNSAFE.staticFieldOffset(field));
      }
      return Integer.signum(plugin.getAsInt());
    }
  }

  /** Tries at every depth on the way back, since each step may fail at another point. */
  @SuppressWarnings("InfiniteRecursion")
  private static void overflow(Kind kind, Plugin plugin, Field field) {
    try {
      overflow(kind, plugin, field);
    } finally {
      Sites.use(kind, plugin, field);
    }
  }

  private static void fillHeap() {
    for (int size = 1 << 16; size > 0; size /= 4) {
      try {
        while (true) {
          Object[] more = new Object[size];
          more[0] = ballast;
          ballast = more;
        }
      } catch (OutOfMemoryError full) {
        // Smaller arrays fill the rest.
      }
    }
  }

  public static void main(String[] args) throws Exception {
    Class.forName(Sites.class.getName());
    Field field = FirstUses.class.getDeclaredField("shared");
    Plugin plugin = new Plugin();
    if (args[0].equals("heap")) {
      System.out.println(
          useWhileHeapIsFull(plugin, args.length > 1 ? Integer.parseInt(args[1]) : 150));
    }
    if (args[0].equals("small")) {
      for (Kind kind : Kind.values()) {
        // The JVM raises this size to its least.
        Thread thread = new Thread(null, () -> Sites.use(kind, plugin, field), "small", 1);
        thread.start();
        thread.join();
      }
    }
    for (Kind kind : Kind.values()) {
      try {
        if (args[0].equals("stack")) {
          overflow(kind, plugin, field);
        }
      } catch (StackOverflowError expected) {
        System.out.print("overflow, ");
      }
      System.out.println("then " + Sites.use(kind, plugin, field) * shared);
    }
  }

  private static String useWhileHeapIsFull(Plugin plugin, int uses) {
    String[] outcomes = {"worked", "out of memory"};
    byte[][] spare = {new byte[8000]};
    try {
      fillHeap();
      spare[0] = null;
      for (int i = 0; i < uses; i++) {
        plugin.getAsInt();
      }
      return outcomes[0];
    } catch (OutOfMemoryError full) {
      return outcomes[1];
    } finally {
      ballast = null;
    }
  }
}
