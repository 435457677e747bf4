package io.github.fastfields.offline.inspect;

import java.util.ArrayList;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;

/** What rewritten classes need of the JVM that runs them. */
public final class JvmRequirements {
  public static final String CLASS_PATH_CODE = "ALL-UNNAMED";

  /** The package of the JDK's own Unsafe, as {@code module/package}. */
  public static final String INTERNAL_API = "java.base/jdk.internal.misc";

  public boolean runtime;
  public boolean nativeAccess;
  public boolean internalApi;

  /**
   * Whether they may write final fields. The flag for that stops JDK 25 and earlier from starting.
   */
  public boolean finalFields;

  /** The JDK's packages to open, as {@code module/package}. */
  public final SortedSet<String> opens = new TreeSet<>();

  public JvmRequirements add(JvmRequirements more) {
    runtime |= more.runtime;
    nativeAccess |= more.nativeAccess;
    internalApi |= more.internalApi;
    finalFields |= more.finalFields;
    opens.addAll(more.opens);
    return this;
  }

  /** The flags that let the runtime do its work when it is in {@code module}. */
  public List<String> flagsFor(String module) {
    List<String> flags = new ArrayList<>();
    opens.forEach(name -> flags.add("--add-opens=" + name + "=" + module));
    if (internalApi) {
      flags.add("--add-exports=" + INTERNAL_API + "=" + module);
    }
    if (nativeAccess) {
      flags.add("--enable-native-access=" + module);
    }
    return flags;
  }
}
