package io.github.fastfields.runtime.backend;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What reflection shows of a class's fields. */
public final class DeclaredFields {
  private static final Set<Class<?>> FILTERED =
      Set.of(
          AccessibleObject.class,
          Class.class,
          ClassLoader.class,
          Constructor.class,
          Field.class,
          Method.class,
          MethodHandles.Lookup.class,
          Module.class);

  private DeclaredFields() {}

  /** The declared fields, or null if listing them fails, as it does when one's type is missing. */
  public static Field @Nullable [] fieldsOf(Class<?> type) {
    try {
      return type.getDeclaredFields();
    } catch (LinkageError | SecurityException unlisted) {
      return null;
    }
  }

  /** Whether the JDK leaves some of this class's own fields out of that list. */
  public static boolean hidesFields(Class<?> type) {
    return FILTERED.contains(type);
  }
}
