package io.github.fastfields.it.subject;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** The instance and the offset helper, as most libraries have them. */
public final class TheUnsafe {
  public static final Unsafe UNSAFE = find();

  private TheUnsafe() {}

  private static Unsafe find() {
    try {
      Field field = Unsafe.class.getDeclaredField("theUnsafe");
      field.setAccessible(true);
      return (Unsafe) field.get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no Unsafe", e);
    }
  }

  public static long offsetOf(Class<?> owner, String name) {
    try {
      return UNSAFE.objectFieldOffset(owner.getDeclaredField(name));
    } catch (NoSuchFieldException e) {
      throw new LinkageError("no field " + name, e);
    }
  }
}
