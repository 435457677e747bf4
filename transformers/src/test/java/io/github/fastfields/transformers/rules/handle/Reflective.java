package io.github.fastfields.transformers.rules.handle;

import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.util.concurrent.Callable;

/** Calls of {@code Field} in the places where a detour needs care. */
@SuppressWarnings({"unused", "NonFinalStaticField"})
public final class Reflective implements Callable<String> {
  private static final Field CONSTANT = field("count");
  private static int shared = 7;

  private int count;
  private volatile double weight;
  private String name = "a";

  private static Field field(String name) {
    try {
      Field field = Reflective.class.getDeclaredField(name);
      field.setAccessible(true);
      return field;
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(e);
    }
  }

  public static Object read(Field field, Object base) throws IllegalAccessException {
    return field.get(base); // reflective-field: linked
  }

  /** An object that is not yet constructed lies under the call's operands. */
  @SuppressWarnings("UnnecessaryStringBuilder")
  private Object wrapped(Field field, boolean wanted) throws IllegalAccessException {
    return new StringBuilder(wanted ? (String) field.get(this) : ""); // reflective-field: linked
  }

  private void grow(Field count, Field weight, long by) throws IllegalAccessException {
    count.setInt(this, count.getInt(this) + 1); // reflective-field: linked, linked
    if (by > 0) {
      weight.setDouble(this, by + weight.getDouble(this)); // reflective-field: linked, linked
    }
  }

  private Object kept(Field field) throws IllegalAccessException {
    int own = CONSTANT.getInt(this); // reflective-field: kept
    return own + field.getInt(null); // reflective-field: kept
  }

  private boolean letsGoOfTheValue(Field field) throws IllegalAccessException {
    field.set(this, name.repeat(2)); // reflective-field: linked
    WeakReference<String> value = new WeakReference<>(name);
    name = "c";
    System.gc();
    return value.refersTo(null);
  }

  @Override
  public String call() throws IllegalAccessException {
    Field[] fields = {field("count"), field("weight"), field("name")};
    if (!letsGoOfTheValue(fields[2])) {
      return "the value stayed alive";
    }
    for (int i = 0; i < 100_000; i++) {
      grow(fields[0], fields[1], i % 3);
      fields[2].set(this, i % 2 == 0 ? null : "b"); // reflective-field: linked
    }
    return wrapped(fields[2], true)
        .toString()
        .concat(String.valueOf(weight + (int) kept(field("shared"))));
  }
}
