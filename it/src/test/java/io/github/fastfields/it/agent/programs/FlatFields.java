package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.time.LocalDate;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import sun.misc.Unsafe;

/** Uses references that a JVM with value classes stores flat, until C2 has compiled the uses. */
public final class FlatFields {
  private static final int ROUNDS = 20_000;

  static final class Holder {
    byte before = 11;
    Boolean flag;
    byte after = 22;
    Integer count = 0;
    volatile Integer state = 0;
    Object any = 0;
    Optional<String> note;
    LocalDate day;
    final Short fixed = 1;
  }

  private FlatFields() {}

  private static long offsetOf(String name) throws NoSuchFieldException {
    return UNSAFE.objectFieldOffset(Holder.class.getDeclaredField(name));
  }

  public static void main(String[] args) throws Throwable {
    Holder holder = new Holder();
    switch (args[0]) {
      case "calls" -> calls(holder);
      case "indirect" -> indirect(holder);
      default -> impossible(holder);
    }
    System.out.println(holder.before + " " + holder.after);
  }

  private static void calls(Holder holder) throws Exception {
    long[] plain = {offsetOf("flag"), offsetOf("note"), offsetOf("day"), offsetOf("fixed")};
    long[] counters = {offsetOf("count"), offsetOf("state"), offsetOf("any")};
    Object[][] arrays = {new Integer[] {0, 0, 0}, new Object[] {0, 0, 0}, new Number[] {0, 0, 0}};
    long last = Unsafe.ARRAY_OBJECT_BASE_OFFSET + 2L * Unsafe.ARRAY_OBJECT_INDEX_SCALE;
    int wrong = 0;
    for (int round = 0; round < ROUNDS; round++) {
      Object[] values = {
        round % 3 == 0, Optional.of("n" + round), LocalDate.ofEpochDay(round), (short) round
      };
      for (int i = 0; i < plain.length; i++) {
        UNSAFE.putObject(holder, plain[i], values[i]);
        wrong += values[i].equals(UNSAFE.getObjectVolatile(holder, plain[i])) ? 0 : 1;
        UNSAFE.putOrderedObject(holder, plain[i], values[i]);
        wrong += values[i].equals(UNSAFE.getObject(holder, plain[i])) ? 0 : 1;
      }
      for (int i = 0; i < counters.length; i++) {
        wrong += addTwo(holder, counters[i]) + addTwo(arrays[i], last);
      }
    }
    System.out.println(
        wrong
            + " wrong: "
            + List.of(
                holder.flag, holder.note, holder.day, holder.count, holder.state, holder.any));
    System.out.println(Arrays.deepToString(arrays));
  }

  /** Returns how many of its steps went wrong. */
  private static int addTwo(Object base, long offset) {
    Object seen = UNSAFE.getObjectVolatile(base, offset);
    int number = (Integer) seen;
    boolean swapped = UNSAFE.compareAndSwapObject(base, offset, seen, number + 1);
    Object replaced = UNSAFE.getAndSetObject(base, offset, number + 2);
    return swapped && replaced.equals(number + 1) ? 0 : 1;
  }

  private static void indirect(Holder holder) throws Throwable {
    Method put = Unsafe.class.getMethod("putObject", Object.class, long.class, Object.class);
    MethodHandle get =
        MethodHandles.lookup()
            .unreflect(Unsafe.class.getMethod("getObject", Object.class, long.class));
    put.invoke(UNSAFE, holder, offsetOf("flag"), true);
    put.invoke(UNSAFE, holder, offsetOf("count"), 70_000);
    System.out.println(holder.flag + " " + get.invoke(UNSAFE, holder, offsetOf("count")));
  }

  private static void impossible(Holder holder) throws Exception {
    try {
      UNSAFE.putObject(holder, offsetOf("flag"), "no Boolean");
    } catch (UnsupportedOperationException refused) {
      System.out.println(refused.getMessage());
    }
  }
}
