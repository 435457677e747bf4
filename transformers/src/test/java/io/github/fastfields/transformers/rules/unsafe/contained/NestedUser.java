package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.testing.Unsafes;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import sun.misc.Unsafe;

/** Private offsets that only other classes of the nest read. */
class NestedUser implements Callable<Object> {
  private static final List<Object> EVENTS = new ArrayList<>();
  private static final Unsafe U = Unsafes.UNSAFE;
  private static final long STATE = Unsafes.offset(NestedUser.class, "state");

  volatile int state;

  final class Inner {
    int next() {
      return U.getAndAddInt(NestedUser.this, STATE, 1); // unsafe: direct
    }
  }

  /** The read of its offset is all that initialises this class. */
  static final class Holder {
    private static final long LAZY = Unsafes.offset(NestedUser.class, "state");

    static {
      EVENTS.add("holder initialised");
    }

    static void unused(NestedUser user) {
      U.putInt(user, LAZY, 0); // unsafe: direct
    }
  }

  static final class Cell {
    private static final long PRINTED = Unsafes.offset(Cell.class, "value");
    int value;

    int read() {
      return U.getInt(this, PRINTED); // unsafe: direct
    }
  }

  /** Its offset is read before any instance exists. */
  static final class Late {
    private static final long EARLY = Unsafes.offset(Late.class, "value");
    int value;

    static {
      EVENTS.add("late initialised");
    }

    void clear() {
      U.putInt(this, EARLY, 0); // unsafe: direct
    }
  }

  @Override
  public Object call() {
    EVENTS.add(new Inner().next() + new Inner().next());
    EVENTS.add(U.getInt(this, Holder.LAZY)); // unsafe: direct
    EVENTS.add(new Cell().read() + Cell.PRINTED);
    long early = Late.EARLY;
    EVENTS.add("offset read");
    EVENTS.add(U.getInt(new Late(), early)); // unsafe: direct
    return EVENTS;
  }
}
