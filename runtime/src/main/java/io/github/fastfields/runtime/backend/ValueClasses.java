package io.github.fastfields.runtime.backend;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Value classes (JEP 401), such as {@code Integer} on JDK 28 with {@code --enable-preview}. The JVM
 * may store their contents flat in a field or an array, and Unsafe still takes those for
 * references.
 */
public final class ValueClasses {
  private static final @Nullable Method IS_VALUE = findTest();

  /** Whether this JVM has value classes at all. */
  public static final boolean MAY_FLATTEN = ask(Integer.class);

  private ValueClasses() {}

  private static @Nullable Method findTest() {
    try {
      return Class.class.getMethod("isValue");
    } catch (NoSuchMethodException earlierJdk) {
      return null;
    }
  }

  private static boolean ask(Class<?> type) {
    return IS_VALUE != null && (Boolean) PublicMethods.invoke(IS_VALUE, type);
  }

  public static boolean isValue(Class<?> type) {
    return MAY_FLATTEN && ask(type);
  }

  /**
   * Whether a field or an element of this type may be flat. An abstract one, like Number, is not.
   */
  public static boolean mayBeFlat(Class<?> type) {
    return isValue(type) && !Modifier.isAbstract(type.getModifiers());
  }

  static boolean mayBeFlat(Field field) {
    return mayBeFlat(field.getType()) && !Modifier.isStatic(field.getModifiers());
  }
}
