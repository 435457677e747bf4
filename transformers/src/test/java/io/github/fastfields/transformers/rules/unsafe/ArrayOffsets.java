package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.testing.Unsafes.UNSAFE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** Declared arrays, at each element and at every offset between two elements. */
final class ArrayOffsets implements Callable<List<Object>> {
  private final List<Object> seen = new ArrayList<>();

  private void walk(short[] array) {
    for (int distance = 0; distance <= (array.length - 1) * Short.BYTES; distance++) {
      long offset = Unsafe.ARRAY_SHORT_BASE_OFFSET + (long) distance; // unsafe: linked
      seen.add(UNSAFE.getShort(array, offset)); // unsafe: linked
      UNSAFE.putShort(array, offset, (short) ~distance); // unsafe: linked
      seen.add(Arrays.toString(array));
    }
  }

  private void walk(int[] array) {
    for (int distance = 0; distance <= (array.length - 1) * Integer.BYTES; distance++) {
      long offset = Unsafe.ARRAY_INT_BASE_OFFSET + (long) distance; // unsafe: linked
      seen.add(UNSAFE.getInt(array, offset)); // unsafe: linked
      UNSAFE.putInt(array, offset, ~distance); // unsafe: linked
      seen.add(Arrays.toString(array));
    }
  }

  private void walk(long[] array) {
    for (int distance = 0; distance <= (array.length - 1) * Long.BYTES; distance++) {
      long offset = Unsafe.ARRAY_LONG_BASE_OFFSET + (long) distance; // unsafe: linked
      seen.add(UNSAFE.getLong(array, offset)); // unsafe: linked
      if (distance % Long.BYTES == 0) {
        seen.add(UNSAFE.getAndAddLong(array, offset, distance)); // unsafe: linked
      }
      seen.add(Arrays.toString(array));
    }
  }

  private void walk(String[] array) {
    for (long index = 0; index < array.length; index++) {
      long scale = Unsafe.ARRAY_OBJECT_INDEX_SCALE; // unsafe: linked
      long offset = Unsafe.ARRAY_OBJECT_BASE_OFFSET + index * scale; // unsafe: linked
      seen.add(UNSAFE.getObject(array, offset)); // unsafe: linked
      UNSAFE.putOrderedObject(array, offset, "at " + index); // unsafe: linked
      seen.add(Arrays.toString(array));
    }
  }

  @Override
  public List<Object> call() {
    walk(new short[] {0x0102, 0x0304, 0x0506});
    walk(new int[] {0x01020304, 0x05060708, 0x090A0B0C});
    walk(new long[] {0x0102030405060708L, 0x1112131415161718L, 0x2122232425262728L});
    walk(new String[] {"a", "b", "c"});
    return seen;
  }
}
