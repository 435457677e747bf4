package io.github.fastfields.agent.transform;

import java.util.HashMap;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Values by class name for each loader, dropped with the loader. They must not refer to it. */
final class PerLoader<T> {
  /** By the loader's unnamed module, since a loader may override equals and hashCode. */
  private final Map<Module, Map<String, T>> values = new WeakHashMap<>();

  synchronized @Nullable T get(@Nullable ClassLoader loader, String name) {
    Map<String, T> byName = values.get(keyOf(loader));
    return byName == null ? null : byName.get(name);
  }

  synchronized void put(@Nullable ClassLoader loader, String name, T value) {
    Map<String, T> byName = values.get(keyOf(loader));
    if (byName == null) {
      byName = new HashMap<>();
      values.put(keyOf(loader), byName);
    }
    byName.put(name, value);
  }

  private static Module keyOf(@Nullable ClassLoader loader) {
    return loader == null ? Object.class.getModule() : loader.getUnnamedModule();
  }
}
