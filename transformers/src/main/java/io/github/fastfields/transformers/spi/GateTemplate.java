package io.github.fastfields.transformers.spi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import org.jspecify.annotations.Nullable;

/**
 * The code of a {@link Gate}, which copies it into a companion.
 *
 * <p>The JVM never retries a class initialiser that has thrown, so a full stack or heap could leave
 * one of our classes, or of the JDK's, unusable. Preparing therefore begins with a check for both.
 */
final class GateTemplate {
  /** Also keeps other threads out during an attempt. */
  private static final int CALLS_BEFORE_RETRYING = 10_000;

  /** More than making and linking a handle takes, and less than the smallest thread has. */
  static final int FRAMES = 256;

  private static final long FREE_BYTES = 1 << 20;

  // Racy on purpose: preparing twice does no harm, and class initialisation publishes constants.
  static boolean open;
  static int calls;

  private GateTemplate() {}

  static boolean isOpen() {
    return open || tryToOpen();
  }

  static boolean tryToOpen() {
    if (++calls >= callsBeforeOpening()) {
      // First, since preparing may run a class loader that has such a site itself.
      calls = -CALLS_BEFORE_RETRYING;
      try {
        if (hasHeap()) {
          require();
        }
      } catch (Throwable ignored) {
        // The site takes its other path.
      }
    }
    return open;
  }

  static void require() {
    if (!open) {
      descend(FRAMES);
      prepare();
      open = true;
    }
  }

  /** Throws {@code StackOverflowError} if the stack is nearly full. */
  static int descend(int frames) {
    return frames == 0 ? 0 : 1 + descend(frames - 1);
  }

  /** It allocates nothing, since the JVM may be set to exit on an {@code OutOfMemoryError}. */
  static boolean hasHeap() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory() > FREE_BYTES;
  }

  /** Null if this is no moment to make one. The gate then goes by its flag alone. */
  static @Nullable MutableCallSite newSwitch() {
    try {
      if (hasHeap()) {
        descend(FRAMES);
        return new MutableCallSite(neverCalled("yield"));
      }
    } catch (Throwable ignored) {
      // An initialiser calls this, and must not throw.
    }
    return null;
  }

  static @Nullable MethodHandle targetOf(@Nullable MutableCallSite site) {
    return site == null ? null : site.getTarget();
  }

  static void switchOn(@Nullable MutableCallSite site) throws ReflectiveOperationException {
    if (site != null) {
      site.setTarget(neverCalled("onSpinWait"));
    }
  }

  /** A switch's two targets are only compared. */
  static MethodHandle neverCalled(String name) throws ReflectiveOperationException {
    return MethodHandles.publicLookup()
        .findStatic(Thread.class, name, MethodType.methodType(void.class));
  }

  // The gate writes these two.
  static native int callsBeforeOpening();

  static native void prepare();
}
