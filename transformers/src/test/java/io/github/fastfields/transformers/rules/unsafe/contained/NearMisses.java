package io.github.fastfields.transformers.rules.unsafe.contained;

import static io.github.fastfields.transformers.testing.Unsafes.offset;

import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Unsafes;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.ToLongFunction;
import sun.misc.Unsafe;

/** Accesses that look like one known field's, and are not proven to be. */
class NearMisses implements Callable<Object> {
  private static final Unsafe U = Unsafes.UNSAFE;
  private static final long A = offset(NearMisses.class, "a");
  private static final long B = offset(NearMisses.class, "b");
  private static final long TEXT = offset(NearMisses.class, "text");
  private static final long FIXED = offset(NearMisses.class, "fixed");
  private static final long OF_JDK = offset(AtomicInteger.class, "value");
  private static final long OR_NONE = U == null ? -1 : offset(NearMisses.class, "a");
  private static final long FOREIGN = offset(BytesLoader.class, "classes");
  private static final long TWIN = offset(Twin.class, "first");
  private static final long CHOSEN = new Second().choose();
  private static final long TOO_EARLY = NearMisses.LATE;
  private static final long LATE = offset(NearMisses.class, "a");
  private static long changing = offset(NearMisses.class, "a");

  volatile int a = 1;
  volatile int b = 2;
  volatile String text = "text";
  final int fixed = Integer.parseInt("3");

  static final class Twin {
    int first = 4;
  }

  static final class Other {
    int first = 5;
  }

  static class First {
    long name() {
      return offset(NearMisses.class, "a");
    }

    final long choose() {
      return name();
    }
  }

  static final class Second extends First {
    @Override
    long name() {
      return offset(NearMisses.class, "b");
    }
  }

  int at(long offset) {
    return U.getInt(this, offset); // unsafe: kept (offset-not-proven)
  }

  int neverCalled() {
    return U.getInt(this, TOO_EARLY) // unsafe: kept (offset-not-proven)
        + U.getInt(null, A); // unsafe: kept (base-not-proven)
  }

  @Override
  public Object call() throws Exception {
    List<Object> seen = new ArrayList<>(List.of(at(B)));
    changing = B;
    seen.add(U.getInt(this, changing)); // unsafe: kept (offset-not-proven)
    seen.add(U.getInt(this, seen.isEmpty() ? A : B)); // unsafe: kept (offset-not-proven)
    seen.add(U.getInt(this, OR_NONE)); // unsafe: kept (offset-not-proven)
    seen.add(U.getInt(this, CHOSEN)); // unsafe: kept (offset-not-proven)
    seen.add(U.getInt(new Other(), TWIN)); // unsafe: kept (base-not-proven)
    Object either = seen.isEmpty() ? new Twin() : new Other();
    seen.add(U.getInt(either, TWIN)); // unsafe: kept (base-not-proven)
    seen.add(U.getFloat(this, A)); // unsafe: kept (field-not-suited)
    U.putInt(this, FIXED, 6); // unsafe: kept (field-not-suited)
    seen.add(U.getInt(this, FIXED)); // unsafe: direct
    seen.add(U.compareAndSwapObject(this, TEXT, seen, "")); // unsafe: kept (value-not-proven)
    U.putObject(this, TEXT, List.<Object>of("new").get(0)); // unsafe: kept (value-not-proven)
    seen.add(text);
    seen.add(U.getInt(new AtomicInteger(7), OF_JDK)); // unsafe: kept (field-not-found)
    BytesLoader foreign = new BytesLoader(Map.of());
    seen.add(U.getObject(foreign, FOREIGN)); // unsafe: kept (field-in-other-package)
    long start = U.arrayBaseOffset(int[].class); // unsafe: kept (needs-runtime)
    seen.add(U.getInt(new int[] {8}, start)); // unsafe: kept (needs-runtime)
    ToLongFunction<Field> query = U::objectFieldOffset; // unsafe: kept (method-reference)
    seen.add(query.applyAsLong(Twin.class.getDeclaredField("first")) == TWIN);
    return seen;
  }
}
