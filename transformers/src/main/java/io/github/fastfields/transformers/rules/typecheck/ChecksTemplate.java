package io.github.fastfields.transformers.rules.typecheck;

import java.lang.reflect.Modifier;

/** The tests that {@link Edits} copies into a companion. Each is small enough for C1 to inline. */
final class ChecksTemplate {
  private ChecksTemplate() {}

  /** A null class equals no object's class, and must not throw here. */
  static boolean isInstance(Object object, Class<?> type) {
    return type != null && type.isInstance(object);
  }

  /** The class that the JVM loaded need not be as final as the one that was read. The JIT knows. */
  static boolean isExactly(Object object, Class<?> type) {
    if ((type.getModifiers() & Modifier.FINAL) != 0) {
      return type.isInstance(object);
    }
    return object.getClass() == type;
  }
}
