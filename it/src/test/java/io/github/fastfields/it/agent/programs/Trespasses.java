package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import sun.misc.Unsafe;

/**
 * Makes accesses that would corrupt the heap, each at a site that is hot with accesses that need a
 * milder permit. It prints the cause of each refusal.
 */
public final class Trespasses {
  private static final int HOT = 20_000;
  private static final String TEXT = String.valueOf(1);

  private record Point(int x, int y) {}

  private Trespasses() {}

  private interface Access {
    void make(boolean wrongly);
  }

  public static void main(String[] args) throws NoSuchFieldException {
    long block = UNSAFE.allocateMemory(8);
    byte[] bytes = new byte[8];
    long first = Unsafe.ARRAY_BYTE_BASE_OFFSET;
    attempt(wrongly -> UNSAFE.copyMemory(null, block, bytes, wrongly ? first + 24 : first, 8));

    Point point = new Point(1, 2);
    attempt(wrongly -> UNSAFE.putInt(point, wrongly ? 32L : 12L, 3));

    long text = UNSAFE.staticFieldOffset(Trespasses.class.getDeclaredField("TEXT"));
    attempt(wrongly -> UNSAFE.putObject(Trespasses.class, text, wrongly ? bytes : TEXT));
  }

  private static void attempt(Access access) {
    for (int call = 0; call < HOT; call++) {
      access.make(false);
    }
    try {
      access.make(true);
      System.out.println("went through");
    } catch (UnsupportedOperationException refused) {
      Matcher cause = Pattern.compile("Cause \\((\\S+)\\)").matcher(refused.getMessage());
      System.out.println(cause.find() ? cause.group(1) : refused);
    }
  }
}
