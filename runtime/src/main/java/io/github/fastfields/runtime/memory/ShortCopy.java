package io.github.fastfields.runtime.memory;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Copies a few bytes between byte arrays with no call and no loop. The widest pieces come first, so
 * no aligned unit is split, and all are read before any is written, so the ranges may overlap.
 */
final class ShortCopy {
  static final int LONGEST = 16;

  private static final VarHandle LONGS = viewAs(long[].class);
  private static final VarHandle INTS = viewAs(int[].class);
  private static final VarHandle SHORTS = viewAs(short[].class);

  private ShortCopy() {}

  private static VarHandle viewAs(Class<?> arrayClass) {
    return MethodHandles.byteArrayViewVarHandle(arrayClass, ByteOrder.nativeOrder());
  }

  /** The size is even, and both ranges lie inside their arrays. */
  static void copy(byte[] source, int from, byte[] target, int to, int bytes) {
    if (bytes == LONGEST) {
      long first = (long) LONGS.get(source, from);
      long second = (long) LONGS.get(source, from + Long.BYTES);
      LONGS.set(target, to, first);
      LONGS.set(target, to + Long.BYTES, second);
      return;
    }
    int intAt = bytes & Long.BYTES;
    int shortAt = bytes & (Long.BYTES | Integer.BYTES);
    long eight = intAt > 0 ? (long) LONGS.get(source, from) : 0;
    int four = shortAt > intAt ? (int) INTS.get(source, from + intAt) : 0;
    short two = bytes > shortAt ? (short) SHORTS.get(source, from + shortAt) : 0;
    if (intAt > 0) {
      LONGS.set(target, to, eight);
    }
    if (shortAt > intAt) {
      INTS.set(target, to + intAt, four);
    }
    if (bytes > shortAt) {
      SHORTS.set(target, to + shortAt, two);
    }
  }
}
