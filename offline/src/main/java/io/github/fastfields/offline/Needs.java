package io.github.fastfields.offline;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** What rewritten classes need of the JVM that runs them. */
final class Needs {
  static final String CLASS_PATH_CODE = "ALL-UNNAMED";

  boolean runtime;
  boolean nativeAccess;

  /** The JDK's packages to open, as {@code module/package}. */
  final SortedSet<String> opens = new TreeSet<>();

  Needs add(Needs more) {
    runtime |= more.runtime;
    nativeAccess |= more.nativeAccess;
    opens.addAll(more.opens);
    return this;
  }

  /** The flags that let the runtime do its work when it is in {@code module}. */
  List<String> flagsFor(String module) {
    List<String> flags = new ArrayList<>();
    opens.forEach(name -> flags.add("--add-opens=" + name + "=" + module));
    if (nativeAccess) {
      flags.add("--enable-native-access=" + module);
    }
    return flags;
  }
}
