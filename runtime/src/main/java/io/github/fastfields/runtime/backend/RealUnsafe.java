package io.github.fastfields.runtime.backend;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * The runtime's instance of {@code sun.misc.Unsafe}, and whether that tells offsets. The agent
 * finds {@link Verdict} by its name in every copy of the runtime, so that name must stay.
 */
public final class RealUnsafe {
  /** The runtime's own instance, so that the safety net can tell its calls from all others. */
  public static final Unsafe INSTANCE = create();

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

  /** Whether the methods for offsets work. Asking makes a JDK in its default mode warn. */
  public static boolean answers() {
    return Verdict.ANSWERS;
  }

  /** The real offset of a field. */
  public static long offsetOf(Field field) {
    boolean isStatic = Modifier.isStatic(field.getModifiers());
    return ask(isStatic ? Verdict.STATIC_OFFSET : Verdict.OBJECT_OFFSET, field);
  }

  private static long ask(@Nullable MethodHandle query, Field field) {
    try {
      return query == null ? -1 : (long) query.invokeExact(INSTANCE, field);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable undeclared) {
      throw new IllegalStateException(undeclared);
    }
  }

  /**
   * A late agent reads {@code ANSWERS} in every copy of this class, to learn of computed offsets.
   */
  public static final class Verdict {
    // Handles, so that a jar with the runtime inside has no refused call to report or rewrite.
    static final @Nullable MethodHandle OBJECT_OFFSET = query("objectFieldOffset");
    static final @Nullable MethodHandle STATIC_OFFSET = query("staticFieldOffset");
    static final boolean ANSWERS = probe();

    private Verdict() {}

    private static @Nullable MethodHandle query(String name) {
      try {
        MethodType type = MethodType.methodType(long.class, Field.class);
        return MethodHandles.lookup().findVirtual(Unsafe.class, name, type);
      } catch (ReflectiveOperationException removed) {
        return null;
      }
    }

    private static boolean probe() {
      try {
        return OBJECT_OFFSET != null
            && ask(STATIC_OFFSET, Verdict.class.getDeclaredField("ANSWERS")) >= 0;
      } catch (UnsupportedOperationException | NoSuchFieldException refused) {
        return false;
      }
    }
  }
}
