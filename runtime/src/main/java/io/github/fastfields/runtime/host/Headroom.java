package io.github.fastfields.runtime.host;

import org.jspecify.annotations.Nullable;

/**
 * Fails early where the stack or the heap is nearly full. First uses initialise classes, ours and
 * the JDK's, and a class whose initialiser meets an {@code Error} is unusable for good. So each
 * first use begins here, where the same error does no harm. This class has no initialiser.
 */
public final class Headroom {
  /** Each takes over 100 bytes compiled, and about three times that interpreted. */
  private static final int FRAMES = 320;

  private static final int AMPLE_BYTES = 4 << 20;
  private static final int NEEDED_BYTES = 256 << 10;

  /** Written, so that no compiler drops the allocation. */
  @SuppressWarnings("unused")
  private static byte @Nullable [] trial;

  private Headroom() {}

  /** Throws {@link StackOverflowError} or {@link OutOfMemoryError} unless there is room. */
  public static void require() {
    descend(FRAMES, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
    Runtime jvm = Runtime.getRuntime();
    if (jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() < AMPLE_BYTES) {
      // Much of the rest may be garbage, which only an allocation can tell.
      trial = new byte[NEEDED_BYTES];
      trial = null;
    }
  }

  /** The numbers are live across the call, so a compiled frame must hold them too. */
  private static long descend(
      int left,
      long a,
      long b,
      long c,
      long d,
      long e,
      long f,
      long g,
      long h,
      long i,
      long j,
      long k,
      long l) {
    if (left == 0) {
      return a;
    }
    long below = descend(left - 1, b, c, d, e, f, g, h, i, j, k, l, a);
    return (((((below * a + b) * c + d) * e + f) * g + h) * i + j) * k + l;
  }
}
