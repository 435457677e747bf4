package io.github.fastfields.it.stress.rewritten;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

import io.github.fastfields.it.subject.TheUnsafe;
import sun.misc.Unsafe;

/** Has final fields, and a constructor that is rewritten: one site is direct and one linked. */
public final class Finals {
  private static final long SCRATCH = TheUnsafe.offsetOf(Finals.class, "scratch");

  public final int assigned;
  public final int[] filled;

  int scratch;

  public Finals(int value) {
    assigned = value;
    UNSAFE.putInt(this, SCRATCH, value);
    int[] array = new int[1];
    UNSAFE.putInt(array, Unsafe.ARRAY_INT_BASE_OFFSET, scratch);
    filled = array;
  }
}
