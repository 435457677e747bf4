package io.github.fastfields.transformers.rules.reflection;

/**
 * Keeps a class's sites on reflection until they have run for a while, so that cold ones never load
 * the runtime. {@link FastPaths} copies it into the companion.
 */
final class WarmUpTemplate {
  private static final int CALLS_BEFORE_LINKING = 1000;
  private static final int CALLS_BEFORE_RETRYING = 100_000;

  static boolean linked;
  static int calls;

  private WarmUpTemplate() {}

  static void warmUp() {
    if (++calls >= CALLS_BEFORE_LINKING) {
      // First, since linking may run a class loader that has such a site itself.
      calls = -CALLS_BEFORE_RETRYING;
      try {
        requireStack();
        if (hasHeap()) {
          linkAll();
          linked = true;
        }
      } catch (Throwable ignored) {
        // The original call is made.
      }
    }
  }

  /** Stands for a call of each of the companion's {@code invokedynamic} instructions. */
  static native void linkAll();

  // These two stand for those of RoomTemplate.

  static native void requireStack();

  static native boolean hasHeap();
}
