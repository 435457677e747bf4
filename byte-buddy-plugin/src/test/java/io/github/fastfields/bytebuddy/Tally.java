package io.github.fastfields.bytebuddy;

import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** A private Unsafe counter, a fence, and one call that needs the runtime. */
public class Tally implements Callable<Object>, Serializable {
  private static final Unsafe U;
  private static final long COUNT;

  static {
    try {
      Field instance = Unsafe.class.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      U = (Unsafe) instance.get(null);
      COUNT = U.objectFieldOffset(Tally.class.getDeclaredField("count"));
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private volatile int count;

  final class Step {
    void take() {
      U.getAndAddInt(Tally.this, COUNT, 2);
    }
  }

  static final class Plain {}

  @Override
  public Object call() {
    new Step().take();
    U.getAndAddInt(this, COUNT, 1);
    U.fullFence();
    long uid = ObjectStreamClass.lookup(Tally.class).getSerialVersionUID();
    return List.of(count, uid, U.arrayBaseOffset(byte[].class));
  }
}
