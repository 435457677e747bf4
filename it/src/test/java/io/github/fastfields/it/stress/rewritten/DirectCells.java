package io.github.fastfields.it.stress.rewritten;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

import io.github.fastfields.it.subject.TheUnsafe;

/** Each offset is a constant for one field. */
final class DirectCells implements Cells {
  private static final long X = TheUnsafe.offsetOf(DirectCells.class, "x");
  private static final long Y = TheUnsafe.offsetOf(DirectCells.class, "y");
  private static final long WIDE = TheUnsafe.offsetOf(DirectCells.class, "wide");
  private static final long REFERENCE = TheUnsafe.offsetOf(DirectCells.class, "reference");

  int x;
  int y;
  long wide;
  Object reference;

  @Override
  public int x() {
    return UNSAFE.getInt(this, X);
  }

  @Override
  public int y() {
    return UNSAFE.getInt(this, Y);
  }

  @Override
  public void setX(int value) {
    UNSAFE.putInt(this, X, value);
  }

  @Override
  public void setY(int value) {
    UNSAFE.putInt(this, Y, value);
  }

  @Override
  public int xVolatile() {
    return UNSAFE.getIntVolatile(this, X);
  }

  @Override
  public int yVolatile() {
    return UNSAFE.getIntVolatile(this, Y);
  }

  @Override
  public void setXVolatile(int value) {
    UNSAFE.putIntVolatile(this, X, value);
  }

  @Override
  public void setYVolatile(int value) {
    UNSAFE.putIntVolatile(this, Y, value);
  }

  @Override
  public void setYOrdered(int value) {
    UNSAFE.putOrderedInt(this, Y, value);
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
    return UNSAFE.compareAndSwapObject(this, REFERENCE, expected, value);
  }
}
