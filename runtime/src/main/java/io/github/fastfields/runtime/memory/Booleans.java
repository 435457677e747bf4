package io.github.fastfields.runtime.memory;

/** A {@code boolean[]} as bytes. It has neither a view nor a segment, and holds only 0 and 1. */
public final class Booleans {
  private static final long BITS_ABOVE_ONE = 0xFEFEFEFEFEFEFEFEL;

  private Booleans() {}

  /** Whether each of the lowest {@code size} bytes of {@code bits} is 0 or 1. */
  public static boolean allow(long bits, int size) {
    return (bits & forbiddenBits(size)) == 0;
  }

  public static long forbiddenBits(int size) {
    return BITS_ABOVE_ONE >>> (Long.SIZE - Byte.SIZE * size);
  }

  public static byte[] toBytes(boolean[] source, int from, int length) {
    byte[] bytes = new byte[length];
    for (int i = 0; i < length; i++) {
      bytes[i] = (byte) (source[from + i] ? 1 : 0);
    }
    return bytes;
  }

  /** Stores the bytes, or none of them if one is neither 0 nor 1. */
  public static boolean store(byte[] bytes, boolean[] target, int to) {
    for (byte value : bytes) {
      if (!allow(value, 1)) {
        return false;
      }
    }
    for (int i = 0; i < bytes.length; i++) {
      target[to + i] = bytes[i] == 1;
    }
    return true;
  }
}
