package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.testing.Unsafes.UNSAFE;

import io.github.fastfields.transformers.testing.Unsafes;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** The ways in which libraries come by the offset of one field. */
final class KnownOffsets implements Callable<List<Object>> {
  private static final long FROM_HELPER = Unsafes.offset(KnownOffsets.class, "state");
  private static final long IN_TRY;
  private static final int NARROWED = (int) Unsafes.offset(KnownOffsets.class, "plain");
  private static final long OR_SENTINEL = offsetOrNone("name");
  private static final long OF_OTHER = Unsafes.offset(Base.class, "hidden");

  static {
    try {
      Class<?> type = KnownOffsets.class;
      Field field = type.getDeclaredField("count");
      IN_TRY = UNSAFE.objectFieldOffset(field); // unsafe: linked
    } catch (NoSuchFieldException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  volatile int state = 1;
  volatile long count = 2;
  double plain = 3;
  String name = "four";

  static class Base {
    protected static final long INHERITED = Unsafes.offset(Base.class, "hidden");
    private final long hidden = Long.parseLong("5");

    long hidden() {
      return hidden;
    }
  }

  static final class Derived extends Base implements Reads {
    long inherited() {
      return UNSAFE.getLongVolatile(this, INHERITED); // unsafe: direct
    }
  }

  interface Reads {
    default long fromInterface() {
      return UNSAFE.getLong((Base) this, Base.INHERITED); // unsafe: direct
    }
  }

  private static long offsetOrNone(String name) {
    try {
      Field field = KnownOffsets.class.getDeclaredField(name);
      return UNSAFE.objectFieldOffset(field); // unsafe: linked
    } catch (NoSuchFieldException e) {
      return -1;
    }
  }

  @Override
  public List<Object> call() {
    List<Object> seen = new ArrayList<>();
    UNSAFE.putIntVolatile(this, FROM_HELPER, 10); // unsafe: direct
    seen.add(UNSAFE.getIntVolatile(this, FROM_HELPER)); // unsafe: direct
    seen.add(UNSAFE.compareAndSwapInt(this, FROM_HELPER, 10, 11)); // unsafe: direct
    UNSAFE.putOrderedLong(this, IN_TRY, 20); // unsafe: direct
    seen.add(UNSAFE.getAndAddLong(this, IN_TRY, 1)); // unsafe: direct
    UNSAFE.putDouble(this, NARROWED, -0.0); // unsafe: direct
    seen.add(UNSAFE.getAndSetObject(this, OR_SENTINEL, "new")); // unsafe: direct
    Derived derived = new Derived();
    seen.add(UNSAFE.getLong(derived, OF_OTHER)); // unsafe: direct
    seen.addAll(List.of(derived.inherited(), derived.fromInterface(), derived.hidden()));
    seen.addAll(List.of(state, count, plain, name));
    return seen;
  }
}
