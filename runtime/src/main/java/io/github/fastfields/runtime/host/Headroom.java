package io.github.fastfields.runtime.host;

import org.jspecify.annotations.Nullable;

/**
 * Throws early where the stack or the heap is nearly full. A first use initialises classes, ours
 * and the JDK's, and the JVM never retries an initialiser that has thrown. So each first use begins
 * here, where the same error does no lasting harm. This class has no initialiser.
 */
public final class Headroom {
  /** Each takes over 90 bytes compiled and 250 interpreted. */
  private static final int FRAMES = 320;

  /** What even the smallest stack has left while a site is being linked. */
  private static final int FEWEST_FRAMES = 48;

  /** Twice what the first stack trace needs, and less than the smallest stack. */
  private static final int FEWEST_COMPILED_FRAMES = 80;

  /** A stack with no more frames than this is not nearly full, however small it is. */
  private static final int SHALLOW = 128;

  private static final int AMPLE_BYTES = 4 << 20;
  private static final int NEEDED_BYTES = 256 << 10;

  /** Written, so that no compiler drops the allocation. */
  @SuppressWarnings("unused")
  private static byte @Nullable [] trial;

  private static boolean hasOverflowed;
  private static boolean tracesAreReady;

  private Headroom() {}

  /** Throws {@link StackOverflowError} or {@link OutOfMemoryError} unless both have space. */
  public static void require() {
    if (!isHeapAmple()) {
      // Much of the rest may be garbage, which only an allocation can tell.
      trial = new byte[NEEDED_BYTES];
      trial = null;
    }
    requireStack();
  }

  /** For work that can wait. It tries no allocation, since the JVM may be set to exit on one. */
  public static void requireAmple() {
    if (!isHeapAmple()) {
      throw new IllegalStateException("the heap is nearly full");
    }
    requireStack();
  }

  private static boolean isHeapAmple() {
    Runtime jvm = Runtime.getRuntime();
    return jvm.maxMemory() - jvm.totalMemory() + jvm.freeMemory() >= AMPLE_BYTES;
  }

  private static void requireStack() {
    if (!tracesAreReady) {
      prepareTraces();
    }
    requireFrames(FEWEST_FRAMES);
    try {
      requireFrames(FRAMES);
    } catch (StackOverflowError tight) {
      // A thread with a tiny stack will never have more space than now.
      if (depth() > SHALLOW) {
        throw tight;
      }
    }
  }

  /** A JVM's first stack trace initialises a class too, so it is not left for a tight moment. */
  private static void prepareTraces() {
    try {
      // Failed attempts get the probe compiled, which shrinks its frames.
      requireFrames(hasOverflowed ? FEWEST_COMPILED_FRAMES : FEWEST_FRAMES);
    } catch (StackOverflowError tight) {
      hasOverflowed = true;
      throw tight;
    }
    int unused = depth();
    tracesAreReady = true;
  }

  /**
   * This trace begins with a frame of the JDK, so the interpreter does the initialising. Compiled
   * code, which a long trace soon runs, would need three times the stack for it.
   */
  private static int depth() {
    return Thread.currentThread().getStackTrace().length;
  }

  private static void requireFrames(int frames) {
    descend(frames, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12);
  }

  /**
   * Each level has numbers of its own that are live across the call, so a compiled frame holds
   * them.
   */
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
    long below =
        descend(
            left - 1, a ^ b, b ^ c, c ^ d, d ^ e, e ^ f, f ^ g, g ^ h, h ^ i, i ^ j, j ^ k, k ^ l,
            l ^ a);
    return (((((below * a + b) * c + d) * e + f) * g + h) * i + j) * k + l;
  }
}
