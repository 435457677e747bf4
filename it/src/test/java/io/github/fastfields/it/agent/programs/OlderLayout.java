package io.github.fastfields.it.agent.programs;

import static io.github.fastfields.it.agent.programs.Unsafes.UNSAFE;

import java.lang.reflect.Method;

/** Stores a boolean where an older layout had one, and a long over two floats on purpose. */
public final class OlderLayout {
  static final class Point {
    float x;
    float y;
  }

  private OlderLayout() {}

  public static void main(String[] args) throws Exception {
    UNSAFE.putLong(new Point(), UNSAFE.objectFieldOffset(Point.class.getDeclaredField("x")), 0);
    // Reflection hides this field, which follows the boolean that libraries look for. It is null,
    // so a zero does no harm.
    Method victim = OlderLayout.class.getMethod("main", String[].class);
    long afterOverride = UNSAFE.objectFieldOffset(Lookalike.class.getDeclaredField("cache"));
    UNSAFE.putBoolean(victim, afterOverride, false);
    System.out.println("done");
  }

  /** Laid out as AccessibleObject is. */
  static final class Lookalike {
    boolean override;
    volatile Object cache;
  }
}
