package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.testing.Unsafes;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** Helpers in other classes, whose initialisation and other effects must stay where they were. */
class HelperEffects implements Callable<Object> {
  private static final List<String> EVENTS = new ArrayList<>();

  static final class Quiet {
    private static final Unsafe U = Unsafes.UNSAFE;

    static {
      EVENTS.add("quiet helper initialised");
    }

    static long offset(Class<?> type, String name) {
      try {
        Field field = type.getDeclaredField(name);
        return U.objectFieldOffset(field); // unsafe: kept (queried-field-not-proven)
      } catch (NoSuchFieldException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  static final class Missing {
    static final Unsafe U = null;

    static long offset(Field field) {
      return U.objectFieldOffset(field); // unsafe: kept (queried-field-not-proven)
    }
  }

  static long loudOffset(Class<?> type, String name) {
    EVENTS.add("asked for " + name);
    return Unsafes.offset(type, name);
  }

  static final class User {
    static {
      EVENTS.add("before");
    }

    private static final long LEFT = Quiet.offset(User.class, "left");
    private static final long RIGHT = loudOffset(User.class, "right");

    static {
      EVENTS.add("after");
    }

    volatile int left;
    volatile int right;

    int add(Unsafe unsafe) {
      unsafe.getAndAddInt(this, LEFT, 1); // unsafe: direct
      unsafe.getAndAddInt(this, RIGHT, 2); // unsafe: direct
      return left + right;
    }
  }

  static final class Probe {
    private static final long VALUE;
    volatile int value;

    static {
      try {
        VALUE = Missing.offset(Probe.class.getDeclaredField("value"));
      } catch (NoSuchFieldException e) {
        throw new IllegalStateException(e);
      }
    }

    int read() {
      return Unsafes.UNSAFE.getInt(this, VALUE); // unsafe: direct
    }
  }

  @Override
  public Object call() {
    EVENTS.add("sum " + new User().add(Unsafes.UNSAFE));
    try {
      EVENTS.add("sum " + new User().add(null));
    } catch (NullPointerException e) {
      EVENTS.add("null Unsafe");
    }
    try {
      EVENTS.add("read " + new Probe().read());
    } catch (ExceptionInInitializerError e) {
      EVENTS.add("probe failed with " + e.getCause().getClass());
    }
    return EVENTS;
  }
}
