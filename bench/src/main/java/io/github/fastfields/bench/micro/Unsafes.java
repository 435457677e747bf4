package io.github.fastfields.bench.micro;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** The holder class that most libraries have: the instance, and an offset helper. */
public final class Unsafes {
  public static final Unsafe UNSAFE = load();

  private Unsafes() {}

  static long offset(Class<?> owner, String field) {
    try {
      return UNSAFE.objectFieldOffset(owner.getDeclaredField(field));
    } catch (NoSuchFieldException e) {
      throw new LinkageError(field, e);
    }
  }

  private static Unsafe load() {
    try {
      Field field = Unsafe.class.getDeclaredField("theUnsafe");
      field.setAccessible(true);
      return (Unsafe) field.get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("sun.misc.Unsafe", e);
    }
  }
}
