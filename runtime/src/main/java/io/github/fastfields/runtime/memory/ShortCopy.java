package io.github.fastfields.runtime.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Copies a few bytes between byte arrays with no call and no loop: the range's first piece and its
 * last, which may overlap. Both are read before either is written, so the ranges may overlap too. A
 * piece is at least as wide as the units that Unsafe moves whole, and begins where one does.
 */
public final class ShortCopy {
  public static final int SHORTEST = Integer.BYTES;
  public static final int LONGEST = 2 * Long.BYTES;

  private static final VarHandle LONGS = viewAs(long[].class);
  private static final VarHandle INTS = viewAs(int[].class);

  private ShortCopy() {}

  private static VarHandle viewAs(Class<?> arrayClass) {
    return MethodHandles.byteArrayViewVarHandle(arrayClass, ByteOrder.nativeOrder());
  }

  /** Links both handles, which allocates, so that no copy is the first to. */
  public static void prepare() {
    byte[] bytes = new byte[LONGEST];
    copy(bytes, 0, bytes, 0, SHORTEST);
    copy(bytes, 0, bytes, 0, LONGEST);
  }

  /** Both ranges lie inside their arrays. */
  public static void copy(byte[] source, int from, byte[] target, int to, int bytes) {
    if (bytes >= Long.BYTES) {
      int rest = bytes - Long.BYTES;
      long first = (long) LONGS.get(source, from);
      long last = (long) LONGS.get(source, from + rest);
      LONGS.set(target, to, first);
      LONGS.set(target, to + rest, last);
    } else {
      int rest = bytes - Integer.BYTES;
      int first = (int) INTS.get(source, from);
      int last = (int) INTS.get(source, from + rest);
      INTS.set(target, to, first);
      INTS.set(target, to + rest, last);
    }
  }
}
