package io.github.fastfields.transformers.rules.unsafe.contained;

import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** Every access that Java 8 output can serve. Also compiled for older releases, so no lambdas. */
class Counter implements Callable<Object>, Serializable {
  private static final Counter EARLY = new Counter();
  private static final Unsafe U;
  private static final long COUNT;
  private static final long TOTAL;
  private static final long NAMES;

  static {
    try {
      Field instance = Unsafe.class.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Unsafe unsafe = (Unsafe) instance.get(null);
      Class<?> type = Counter.class;
      COUNT = unsafe.objectFieldOffset(Counter.class.getDeclaredField("count")); // unsafe: direct
      Field total = type.getDeclaredField("total");
      TOTAL = unsafe.objectFieldOffset(total); // unsafe: direct
      U = unsafe;
      NAMES = offset("names");
      U.putInt(EARLY, COUNT, 40); // unsafe: direct
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  private volatile int count;
  protected volatile long total;
  volatile List<String> names;

  private static long offset(String name) throws NoSuchFieldException {
    return U.objectFieldOffset(Counter.class.getDeclaredField(name)); // unsafe: direct
  }

  static final class Sub extends Counter {}

  @Override
  public Object call() {
    List<Object> seen = new ArrayList<Object>();
    for (Counter counter : new Counter[] {this, EARLY, new Sub()}) {
      counter.ints(seen);
      longs(counter, seen);
      counter.references(seen);
    }
    seen.add(ObjectStreamClass.lookup(Counter.class).getSerialVersionUID());
    return seen;
  }

  private void ints(List<Object> seen) {
    seen.add(U.getAndAddInt(this, COUNT, 2)); // unsafe: direct
    seen.add(U.compareAndSwapInt(this, COUNT, 2, 5)); // unsafe: direct
    seen.add(U.getAndSetInt(this, COUNT, 7)); // unsafe: direct
    seen.add(U.getInt(this, COUNT)); // unsafe: direct
    U.putOrderedInt(this, COUNT, 8); // unsafe: direct
    seen.add(U.getIntVolatile(this, COUNT)); // unsafe: direct
    U.putIntVolatile(this, COUNT, 9); // unsafe: direct
    seen.add(count);
  }

  private static void longs(Object cast, List<Object> seen) {
    Counter counter = (Counter) cast;
    long offset = TOTAL;
    U.putLong(counter, offset, 1L << 40); // unsafe: direct
    seen.add(U.getAndAddLong(counter, offset, 3)); // unsafe: direct
    seen.add(U.compareAndSwapLong(counter, offset, 0, 1)); // unsafe: direct
    seen.add(U.compareAndSwapLong(counter, offset, counter.total, -1)); // unsafe: direct
    seen.add(U.getAndSetLong(counter, offset, 4)); // unsafe: direct
    U.putLongVolatile(counter, offset, counter.total + 1); // unsafe: direct
    seen.add(U.getLongVolatile(counter, offset)); // unsafe: direct
  }

  private void references(List<Object> seen) {
    ArrayList<String> first = new ArrayList<String>(Arrays.asList("first"));
    seen.add(U.compareAndSwapObject(this, NAMES, null, first)); // unsafe: direct
    seen.add(U.getAndSetObject(this, NAMES, Arrays.asList("second"))); // unsafe: direct
    seen.add(U.getObject(this, NAMES)); // unsafe: direct
    U.putObjectVolatile(this, NAMES, first); // unsafe: direct
    seen.add(U.getObjectVolatile(this, NAMES)); // unsafe: direct
    U.putOrderedObject(this, NAMES, null); // unsafe: direct
    seen.add(names);
  }
}
