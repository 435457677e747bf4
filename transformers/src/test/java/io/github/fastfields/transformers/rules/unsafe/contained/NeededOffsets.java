package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.testing.Unsafes;
import java.lang.reflect.Field;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** Offsets whose accesses are all proven, and which must stay all the same. */
class NeededOffsets implements Callable<Object> {
  private static final Unsafe U = Unsafes.UNSAFE;
  private static final Class<?> TYPE = NeededOffsets.class;
  private static final Field CELL;
  static final long SHARED;
  private static final long COMPARED;
  private static final long STORED;
  private static final long REFLECTED;
  private static final long HELPED;

  static volatile long global;
  volatile long cell;

  static {
    try {
      CELL = TYPE.getDeclaredField("cell");
      SHARED = U.objectFieldOffset(CELL); // unsafe: kept (offset-not-private)
      COMPARED = U.objectFieldOffset(CELL); // unsafe: kept (offset-still-needed)
      STORED = U.objectFieldOffset(CELL); // unsafe: kept (offset-still-needed)
      REFLECTED = U.objectFieldOffset(CELL); // unsafe: kept (offset-still-needed)
      HELPED = offset(CELL);
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(e);
    }
  }

  private static long offset(Field field) {
    return U.objectFieldOffset(field); // unsafe: kept (queried-field-not-proven)
  }

  private boolean refusesStaticField() throws NoSuchFieldException {
    try {
      Field field = TYPE.getDeclaredField("global");
      long offset = U.objectFieldOffset(field); // unsafe: kept (field-not-suited)
      return U.getLong(this, offset) < 0; // unsafe: kept (field-not-suited)
    } catch (IllegalArgumentException e) {
      return true;
    }
  }

  record Point(int x) {}

  private static boolean refusesRecord(Point point) throws NoSuchFieldException {
    try {
      Field field = Point.class.getDeclaredField("x");
      long offset = U.objectFieldOffset(field); // unsafe: kept (field-not-suited)
      return U.getInt(point, offset) < 0; // unsafe: kept (field-not-suited)
    } catch (UnsupportedOperationException e) {
      return true;
    }
  }

  @Override
  public Object call() throws ReflectiveOperationException {
    U.putLong(this, STORED, STORED); // unsafe: direct
    return List.of(
        U.getLong(this, SHARED), // unsafe: direct
        U.getLong(this, COMPARED) == COMPARED, // unsafe: direct
        U.getLong(this, REFLECTED), // unsafe: direct
        TYPE.getDeclaredField("REFLECTED").getLong(null),
        U.getLong(this, HELPED) == offset(CELL), // unsafe: direct
        refusesStaticField(),
        refusesRecord(new Point(1)));
  }
}
