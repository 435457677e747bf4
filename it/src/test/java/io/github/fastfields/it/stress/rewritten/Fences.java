package io.github.fastfields.it.stress.rewritten;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

/** Unsafe's fences. */
public final class Fences {
  private Fences() {}

  public static void load() {
    UNSAFE.loadFence();
  }

  public static void store() {
    UNSAFE.storeFence();
  }

  public static void full() {
    UNSAFE.fullFence();
  }
}
