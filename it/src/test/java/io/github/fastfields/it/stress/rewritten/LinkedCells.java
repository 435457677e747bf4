package io.github.fastfields.it.stress.rewritten;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

import io.github.fastfields.it.subject.TheUnsafe;
import java.util.Locale;
import sun.misc.Unsafe;

/** Only a run can tell these places: two fields, an element, and half of a wider one. */
final class LinkedCells implements Cells {
  private static final long X = offsetOf("X");
  private static final long WIDE = offsetOf("WIDE");
  private static final long Y = (long) Unsafe.ARRAY_LONG_BASE_OFFSET + Integer.BYTES;
  private static final long REFERENCE = Unsafe.ARRAY_OBJECT_BASE_OFFSET;

  private final long[] halves = new long[1];
  private final Object[] references = new Object[1];

  int x;
  long wide;

  /** Computes the name, which hides the field from the analysis. */
  private static long offsetOf(String name) {
    return TheUnsafe.offsetOf(LinkedCells.class, name.toLowerCase(Locale.ROOT));
  }

  @Override
  public int x() {
    return UNSAFE.getInt(this, X);
  }

  @Override
  public int y() {
    return UNSAFE.getInt(halves, Y);
  }

  @Override
  public void setX(int value) {
    UNSAFE.putInt(this, X, value);
  }

  @Override
  public void setY(int value) {
    UNSAFE.putInt(halves, Y, value);
  }

  @Override
  public int xVolatile() {
    return UNSAFE.getIntVolatile(this, X);
  }

  @Override
  public int yVolatile() {
    return UNSAFE.getIntVolatile(halves, Y);
  }

  @Override
  public void setXVolatile(int value) {
    UNSAFE.putIntVolatile(this, X, value);
  }

  @Override
  public void setYVolatile(int value) {
    UNSAFE.putIntVolatile(halves, Y, value);
  }

  @Override
  public void setYOrdered(int value) {
    UNSAFE.putOrderedInt(halves, Y, value);
  }

  @Override
  public boolean swapX(int expected, int value) {
    return UNSAFE.compareAndSwapInt(this, X, expected, value);
  }

  @Override
  public int addToX(int delta) {
    return UNSAFE.getAndAddInt(this, X, delta);
  }

  @Override
  public long wideVolatile() {
    return UNSAFE.getLongVolatile(this, WIDE);
  }

  @Override
  public void setWideVolatile(long value) {
    UNSAFE.putLongVolatile(this, WIDE, value);
  }

  @Override
  public boolean swapReference(Object expected, Object value) {
    return UNSAFE.compareAndSwapObject(references, REFERENCE, expected, value);
  }
}
