package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.testing.Unsafes;
import java.io.ObjectStreamClass;
import java.io.Serializable;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** What VarHandles serve and updaters cannot: other types, plain fields, other classes' fields. */
class BeyondUpdaters implements Callable<Object> {
  private static final Unsafe U = Unsafes.UNSAFE;
  private static final long FLAG = Unsafes.offset(BeyondUpdaters.class, "flag");
  private static final long PLAIN = Unsafes.offset(BeyondUpdaters.class, "plain");
  private static final long RATIO = Unsafes.offset(Cell.class, "ratio");

  private volatile boolean flag;
  private int plain;

  static final class Cell {
    private volatile double ratio;
    private volatile int hits;
  }

  interface Hits {
    long HITS = Unsafes.offset(Cell.class, "hits");

    default int hit(Cell cell) {
      return Unsafes.UNSAFE.getAndAddInt(cell, HITS, 1); // unsafe: direct
    }
  }

  /** Has no static initialiser, and must not get one. */
  static final class Serial implements Hits, Serializable {
    int hits(Cell cell) {
      return Unsafes.UNSAFE.getIntVolatile(cell, HITS); // unsafe: direct
    }
  }

  @Override
  public Object call() {
    Cell cell = new Cell();
    U.putBoolean(this, FLAG, true); // unsafe: direct
    U.putInt(this, PLAIN, 3); // unsafe: direct
    boolean swapped = U.compareAndSwapInt(this, PLAIN, 3, 4); // unsafe: direct
    U.putDoubleVolatile(cell, RATIO, 0.5); // unsafe: direct
    Serial serial = new Serial();
    long uid = ObjectStreamClass.lookup(Serial.class).getSerialVersionUID();
    return List.of(
        flag, plain, swapped, cell.ratio, serial.hit(cell), serial.hits(cell), cell.hits, uid);
  }
}
