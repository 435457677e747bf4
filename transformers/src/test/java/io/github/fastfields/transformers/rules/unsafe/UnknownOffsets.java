package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.testing.Unsafes.UNSAFE;

import io.github.fastfields.transformers.testing.Unsafes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** Near misses of a direct site. */
final class UnknownOffsets implements Callable<List<Object>> {
  static final long LEFT = Unsafes.offset(UnknownOffsets.class, "left");
  static final long RIGHT = Unsafes.offset(UnknownOffsets.class, "right");
  static final long FIXED = Unsafes.offset(UnknownOffsets.class, "fixed");
  static final long OF_JDK = Unsafes.offset(Integer.class, "value");
  static long notFinal = LEFT;

  int left = 1;
  int right = 2;
  final int fixed = Integer.parseInt("3");

  int at(long offset) {
    return UNSAFE.getInt(this, offset); // unsafe: linked
  }

  @Override
  public List<Object> call() {
    List<Object> seen = new ArrayList<>(List.of(at(LEFT), at(RIGHT)));
    seen.add(UNSAFE.getInt(this, notFinal)); // unsafe: linked
    seen.add(UNSAFE.getInt(this, left > 0 ? RIGHT : LEFT)); // unsafe: linked
    seen.add(UNSAFE.getInt(this, LEFT + (RIGHT - LEFT))); // unsafe: linked
    seen.add(UNSAFE.getFloat(this, LEFT)); // unsafe: linked
    UNSAFE.putInt(this, FIXED, 30); // unsafe: linked
    seen.add(UNSAFE.getInt(1234, OF_JDK)); // unsafe: linked
    long first = Unsafe.ARRAY_CHAR_BASE_OFFSET; // unsafe: linked
    seen.add(UNSAFE.getChar(new char[] {0xFFFE}, first)); // unsafe: linked
    long address = UNSAFE.allocateMemory(8); // unsafe: linked
    UNSAFE.setMemory(address, 8, (byte) -2); // unsafe: linked
    seen.add(UNSAFE.getShort(address)); // unsafe: linked
    UNSAFE.freeMemory(address); // unsafe: linked
    seen.add(fixed);
    return seen;
  }
}
