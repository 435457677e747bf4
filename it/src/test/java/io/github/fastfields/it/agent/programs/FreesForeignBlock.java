package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

/** Frees a block of its own, and one from the allocator behind direct buffers. */
public final class FreesForeignBlock {
  private FreesForeignBlock() {}

  public static void main(String[] args) throws ReflectiveOperationException {
    UNSAFE.freeMemory(UNSAFE.reallocateMemory(UNSAFE.allocateMemory(8), 4096));
    System.out.println("own");
    Class<?> internal = Class.forName("jdk.internal.misc.Unsafe");
    Object block =
        internal
            .getMethod("allocateMemory", long.class)
            .invoke(internal.getMethod("getUnsafe").invoke(null), 64L);
    try {
      UNSAFE.freeMemory((Long) block);
      System.out.println("foreign");
    } catch (UnsupportedOperationException refused) {
      System.out.println("refused");
    }
  }
}
