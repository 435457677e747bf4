package io.github.fastfields.transformers.rules.unsafe;

import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Template;
import java.lang.invoke.VarHandle;
import java.util.concurrent.locks.LockSupport;

/**
 * The methods of Unsafe for which the JDK has a supported equivalent. Each first calls a method of
 * its Unsafe, since a null one must still throw: libraries probe with that.
 */
@SuppressWarnings("ReturnValueIgnored")
public final class StandInTemplate {
  private StandInTemplate() {}

  /** Points a use of Unsafe at a copy of the method here that has its name. */
  public static void redirect(ClassEdit edit, UnsafeUse use) {
    Companion companion = edit.companion();
    String name = use.name() + "$" + edit.nextSiteIndex();
    new Template(StandInTemplate.class, companion)
        .copyAs(use.name(), name, use.accessorDescriptor());
    use.redirect(edit, companion.name(), name);
  }

  static void loadFence(Object unsafe) {
    unsafe.getClass();
    VarHandle.acquireFence();
  }

  static void storeFence(Object unsafe) {
    unsafe.getClass();
    VarHandle.releaseFence();
  }

  static void fullFence(Object unsafe) {
    unsafe.getClass();
    VarHandle.fullFence();
  }

  static void park(Object unsafe, boolean isAbsolute, long time) {
    unsafe.getClass();
    if (isAbsolute) {
      LockSupport.parkUntil(time);
    } else if (time == 0) {
      LockSupport.park();
    } else {
      // With a negative time Unsafe uses up the permit and returns. LockSupport would leave it.
      LockSupport.parkNanos(Math.max(time, 1));
    }
  }

  static void unpark(Object unsafe, Object thread) {
    unsafe.getClass();
    LockSupport.unpark((Thread) thread);
  }
}
