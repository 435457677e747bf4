package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

import java.nio.ByteBuffer;
import sun.misc.Unsafe;

/**
 * Each access has an obvious cause, and behind it one that a permit for the first must not cover.
 */
public final class TwoCauses {
  private static final int HOT = 200;

  private record Named(String name) {}

  static final class Lookalike {
    String name;
  }

  interface Invoker {
    Object invoke(Object receiver, Object... arguments) throws Exception;
  }

  private TwoCauses() {}

  public static void main(String[] args) throws Exception {
    long name = UNSAFE.objectFieldOffset(Lookalike.class.getDeclaredField("name"));
    long first = Unsafe.ARRAY_BOOLEAN_BASE_OFFSET;
    long block = UNSAFE.allocateMemory(16);
    for (int call = 0; call <= HOT; call++) {
      int wrongly = call / HOT;
      switch (args[0]) {
        case "copy" -> {
          UNSAFE.putByte(block, (byte) (1 + wrongly));
          UNSAFE.copyMemory(null, block, new boolean[1], first, 1);
        }
        case "misaligned" -> UNSAFE.putIntVolatile(null, block + wrongly, 7);
        case "wide" -> UNSAFE.compareAndSwapInt(new boolean[4], first, 0, 1 + wrongly);
        case "record" -> UNSAFE.putObject(new Named(""), name, wrongly == 0 ? "text" : new int[0]);
        default -> {
          Invoker cleaner = Unsafe.class.getMethod("invokeCleaner", ByteBuffer.class)::invoke;
          cleaner.invoke(UNSAFE, ByteBuffer.allocateDirect(1));
        }
      }
    }
    System.out.println("done");
  }
}
