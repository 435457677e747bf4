package io.github.fastfields.transformers.model;

import org.jspecify.annotations.Nullable;

/**
 * Where rewritten code will run, and so what it may use.
 *
 * @param linker the internal name of the class whose {@code link} method reaches the runtime; null
 *     for self-contained output, which names only JDK types
 * @param mayAddMembers false for a class that is already loaded, whose members are fixed
 * @param linksUnsafe false on a JDK before 23, where a linked Unsafe site would gain nothing
 */
public record Target(@Nullable String linker, boolean mayAddMembers, boolean linksUnsafe) {
  /** Build-time output that runs beside {@code fastfields-runtime.jar}. */
  public static final Target WITH_RUNTIME =
      new Target("io/github/fastfields/runtime/Linker", true, true);

  public static final Target SELF_CONTAINED = new Target(null, true, false);

  public boolean isSelfContained() {
    return linker == null;
  }
}
