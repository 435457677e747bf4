package io.github.fastfields.runtime.link;

import java.lang.reflect.Constructor;
import sun.misc.Unsafe;

/** The JDK's Unsafe, for offsets and the last resort. */
public final class RealUnsafe {
  /** The runtime's own instance, so that the safety net can tell its calls from all others. */
  static final Unsafe INSTANCE = create();

  /** Ends the name of the class whose loading settles whether offsets are real or computed. */
  public static final String VERDICT_CLASS = ".link.RealUnsafe$Verdict";

  private RealUnsafe() {}

  private static Unsafe create() {
    try {
      Constructor<Unsafe> constructor = Unsafe.class.getDeclaredConstructor();
      constructor.setAccessible(true);
      return constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("fastfields cannot make a sun.misc.Unsafe on this JDK", e);
    }
  }

  public static boolean isOurs(Object unsafe) {
    return unsafe == INSTANCE;
  }

  /** Whether the memory methods work. Asking makes a JDK in its default mode warn. */
  static boolean answers() {
    return Verdict.ANSWERS;
  }

  /** Once any copy of this class is loaded, the agent no longer changes what Unsafe allows. */
  static final class Verdict {
    static final boolean ANSWERS = ask();

    private Verdict() {}

    private static boolean ask() {
      try {
        INSTANCE.arrayBaseOffset(byte[].class);
        return true;
      } catch (UnsupportedOperationException | NoSuchMethodError refused) {
        return false;
      }
    }
  }
}
