package io.github.fastfields.it.stress.rewritten;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

import io.github.fastfields.it.subject.TheUnsafe;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import sun.misc.Unsafe;

/** Hands out tickets from a counter in an object or one in an array, through one linked site. */
public final class Tickets implements IntSupplier, Supplier<IntSupplier> {
  private static final long NEXT = TheUnsafe.offsetOf(Tickets.class, "next");

  private final Object base;
  private final long offset;

  int next;

  private int made;

  public Tickets() {
    this(false);
  }

  private Tickets(boolean inArray) {
    base = inArray ? new int[1] : this;
    offset = inArray ? Unsafe.ARRAY_INT_BASE_OFFSET : NEXT;
  }

  /** A new counter. The second route comes late, so that the site relinks more than once. */
  @Override
  public IntSupplier get() {
    return new Tickets(++made > 40 && made % 2 == 0);
  }

  @Override
  public int getAsInt() {
    return UNSAFE.getAndAddInt(base, offset, 1);
  }
}
