package io.github.fastfields.it.subject;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

import java.util.function.Supplier;
import sun.misc.Unsafe;

/** A small class with a site of each kind: plain, on a handle, linked, on an array, and a fence. */
public class Ledger implements Supplier<String> {
  /** What {@link #get} returns on a new ledger. */
  public static final String SUMMARY = "balance 4950, entries 100, last entry 99";

  private static final int ENTRIES = 100;
  private static final long BALANCE;
  private static final long COUNT = TheUnsafe.offsetOf(Ledger.class, "count");

  static {
    try {
      BALANCE = UNSAFE.objectFieldOffset(Ledger.class.getDeclaredField("balance"));
    } catch (NoSuchFieldException e) {
      throw new LinkageError("no balance", e);
    }
  }

  private final Object[] entries = new Object[ENTRIES];

  @SuppressWarnings("UnusedVariable") // Through Unsafe, as is the next.
  private volatile long balance;

  @SuppressWarnings("UnusedVariable")
  private int count;

  public long balance() {
    return UNSAFE.getLongVolatile(this, BALANCE);
  }

  public void book(int amount) {
    if (amount < 0) {
      throw new IllegalArgumentException("a negative amount");
    }
    UNSAFE.getAndAddLong(this, BALANCE, amount);
    UNSAFE.putOrderedObject(entries, offsetOfEntry(add(this, COUNT, 1)), "entry " + amount);
    UNSAFE.storeFence();
  }

  /** Books often enough for the linked sites to get generated code. */
  @Override
  public String get() {
    for (int amount = 0; amount < ENTRIES; amount++) {
      book(amount);
    }
    Object last = UNSAFE.getObjectVolatile(entries, offsetOfEntry(ENTRIES - 1));
    return "balance " + balance() + ", entries " + add(this, COUNT, 0) + ", last " + last;
  }

  private static int add(Object base, long offset, int delta) {
    return UNSAFE.getAndAddInt(base, offset, delta);
  }

  private static long offsetOfEntry(int index) {
    return UNSAFE.arrayBaseOffset(Object[].class) + (long) index * Unsafe.ARRAY_OBJECT_INDEX_SCALE;
  }
}
