package io.github.fastfields.it.agent.programs;

import java.lang.reflect.Field;
import sun.misc.Unsafe;

/** The helper class that most libraries have. */
public final class Unsafes {
  static final Unsafe UNSAFE = find();

  private Unsafes() {}

  private static Unsafe find() {
    try {
      Field instance = Unsafe.class.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      return (Unsafe) instance.get(null);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("no Unsafe", e);
    }
  }

  static long offset(Class<?> owner, String name) {
    try {
      return UNSAFE.objectFieldOffset(owner.getDeclaredField(name));
    } catch (NoSuchFieldException e) {
      throw new LinkageError(name, e);
    }
  }
}
