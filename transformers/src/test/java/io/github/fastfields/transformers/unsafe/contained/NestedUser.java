package io.github.fastfields.transformers.unsafe.contained;

import io.github.fastfields.transformers.testing.Unsafes;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** A private offset that only a nested class reads. */
class NestedUser implements Callable<Object> {
  private static final Unsafe U = Unsafes.UNSAFE;
  private static final long STATE = Unsafes.offset(NestedUser.class, "state");

  private volatile int state;

  final class Inner {
    int next() {
      return U.getAndAddInt(NestedUser.this, STATE, 1); // unsafe: direct
    }
  }

  @Override
  public Object call() {
    return List.of(new Inner().next(), new Inner().next(), state);
  }
}
