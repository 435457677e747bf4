package io.github.fastfields.it.agent.programs;

import java.util.function.IntSupplier;
import sun.misc.Unsafe;

/** Has a site of each kind, and needs no class after its constructor. Its nth call returns 3n. */
public final class Plugin implements IntSupplier {
  private static final Unsafe UNSAFE = Unsafes.UNSAFE;
  private static final long COUNT = Unsafes.offset(Plugin.class, "count");

  private final int[] cell = new int[1];
  private final Object unknown = new int[1];
  private final long first = Unsafe.ARRAY_INT_BASE_OFFSET;
  volatile int count;

  @Override
  public int getAsInt() {
    UNSAFE.fullFence();
    return UNSAFE.getAndAddInt(this, COUNT, 1)
        + UNSAFE.getAndAddInt(cell, first, 1)
        + UNSAFE.getAndAddInt(unknown, first, 1)
        + 3;
  }
}
