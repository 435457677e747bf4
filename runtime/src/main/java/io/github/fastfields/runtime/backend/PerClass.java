package io.github.fastfields.runtime.backend;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A value for each class that keeps no loader alive. A ClassValue alone would let a JDK class pin a
 * runtime that a web application brought along, so longer-lived classes go in a map.
 */
public abstract class PerClass<T> extends ClassValue<T> {
  private static final @Nullable ClassLoader RUNTIME = PerClass.class.getClassLoader();

  private final Map<Class<?>, T> longLived = new ConcurrentHashMap<>();

  /** Whether {@code type} stays loaded for as long as the classes of {@code loader} do. */
  public static boolean outlives(Class<?> type, @Nullable ClassLoader loader) {
    ClassLoader owner = type.getClassLoader();
    ClassLoader ancestor = loader;
    while (ancestor != owner && ancestor != null) {
      ancestor = ancestor.getParent();
    }
    return ancestor == owner && !type.isHidden();
  }

  public T of(Class<?> type) {
    if (!outlives(type, RUNTIME)) {
      return get(type);
    }
    T value = longLived.get(type);
    if (value == null) {
      // Computed outside the map's locks, since computing may load classes.
      T computed = computeValue(type);
      value = longLived.putIfAbsent(type, computed);
      return value == null ? computed : value;
    }
    return value;
  }
}
