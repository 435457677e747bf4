package io.github.fastfields.offline.files;

import java.io.IOException;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;

/** The entries to add, replace or remove in a container. New contents are kept in the spool. */
public final class Changes {
  private final Spool spool;
  private final Map<String, Region> contents = new LinkedHashMap<>();
  private final Set<String> removed = new HashSet<>();

  public Changes(Spool spool) {
    this.spool = spool;
  }

  /** Adds or replaces an entry, unless the container has it just so. */
  public void put(Container container, String name, byte[] bytes) throws IOException {
    if (container.names().contains(name) && Arrays.equals(container.read(name), bytes)) {
      contents.remove(name);
    } else {
      contents.put(name, spool.add(bytes));
    }
  }

  public void put(String name, Region content) {
    contents.put(name, content);
  }

  public void remove(String name) {
    removed.add(name);
  }

  public void clear() {
    contents.clear();
    removed.clear();
  }

  public boolean isEmpty() {
    return contents.isEmpty() && removed.isEmpty();
  }

  boolean removes(String name) {
    return removed.contains(name);
  }

  public Map<String, Region> contents() {
    return contents;
  }
}
