package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.testing.Unsafes;
import java.util.function.IntSupplier;

/** Its handle is in a companion, and is made on first use. */
public final class FarField implements Runnable, IntSupplier {
  static final class Cell {
    static final long VALUE = Unsafes.offset(Cell.class, "value");

    volatile int value;
  }

  private final Cell cell = new Cell();

  @Override
  public void run() {
    Unsafes.UNSAFE.getAndAddInt(cell, Cell.VALUE, 1);
  }

  @Override
  public int getAsInt() {
    return cell.value;
  }
}
