package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.testing.Unsafes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.locks.LockSupport;
import sun.misc.Unsafe;

/** The members that deny allows and the JDK is to remove. */
class RemovedMembers implements Callable<Object> {
  private static final Unsafe U = Unsafes.UNSAFE;

  private final List<Object> seen = new ArrayList<>();

  @Override
  public Object call() {
    seen.add(Unsafe.ARRAY_BOOLEAN_INDEX_SCALE); // unsafe: direct
    seen.add(Unsafe.ARRAY_CHAR_INDEX_SCALE); // unsafe: direct
    seen.add(Unsafe.ARRAY_DOUBLE_INDEX_SCALE); // unsafe: direct
    seen.add(U.arrayIndexScale(int[].class)); // unsafe: direct
    nearMisses();
    parks();
    Unsafe[] none = new Unsafe[1];
    try {
      none[0].unpark(null); // unsafe: direct
    } catch (NullPointerException expected) {
      seen.add("null");
    }
    return seen;
  }

  private void nearMisses() {
    seen.add(Unsafe.ARRAY_OBJECT_INDEX_SCALE); // unsafe: kept (removed-member-needs-runtime)
    seen.add(Unsafe.ARRAY_INT_BASE_OFFSET); // unsafe: kept (removed-member-needs-runtime)
    seen.add(U.addressSize()); // unsafe: kept (removed-member-needs-runtime)
    seen.add(U.arrayIndexScale(int[][].class)); // unsafe: kept (removed-member-needs-runtime)
    seen.add(scale(true));
  }

  private static int scale(boolean wide) {
    return U.arrayIndexScale( // unsafe: kept (removed-member-needs-runtime)
        wide ? long[].class : int[].class);
  }

  /** Each call would hang if it used another permit, or took its time for the other kind. */
  private void parks() {
    U.unpark(Thread.currentThread()); // unsafe: direct
    LockSupport.park();
    LockSupport.unpark(Thread.currentThread());
    U.park(false, 0); // unsafe: direct
    U.park(false, -1); // unsafe: direct
    U.park(false, 1000); // unsafe: direct
    U.park(true, 0); // unsafe: direct
    U.unpark(null); // unsafe: direct
  }
}
