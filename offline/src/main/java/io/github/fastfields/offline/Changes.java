package io.github.fastfields.offline;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** How a container's output differs from it. The contents wait in the spool. */
final class Changes {
  private final Spool spool;
  private final Map<String, Region> contents = new LinkedHashMap<>();
  private final Set<String> removed = new HashSet<>();

  Changes(Spool spool) {
    this.spool = spool;
  }

  /** Adds or replaces an entry, unless the container has it just so. */
  void put(Container container, String name, byte[] bytes) throws IOException {
    if (container.names().contains(name) && Arrays.equals(container.read(name), bytes)) {
      contents.remove(name);
    } else {
      contents.put(name, spool.add(bytes));
    }
  }

  void put(String name, Region content) {
    contents.put(name, content);
  }

  void remove(String name) {
    removed.add(name);
  }

  void clear() {
    contents.clear();
    removed.clear();
  }

  boolean isEmpty() {
    return contents.isEmpty() && removed.isEmpty();
  }

  boolean removes(String name) {
    return removed.contains(name);
  }

  Map<String, Region> contents() {
    return contents;
  }
}
