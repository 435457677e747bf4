package io.github.fastfields.transformers.model;

import org.jspecify.annotations.Nullable;

/**
 * Where rewritten code will run, and so what it may use.
 *
 * @param linker the internal name of the class whose {@code link} method reaches the runtime; null
 *     for self-contained output, which names only JDK types
 * @param mayAddMembers false for a class that is already loaded, whose members are fixed
 */
public record Target(@Nullable String linker, boolean mayAddMembers, Linking linking) {
  /** Which uses of Unsafe are linked, beside those whose field is known. */
  public enum Linking {
    /** None, since this JDK does not warn. */
    NOT_NEEDED,
    /** None, since the agent has made Unsafe work, and it is faster. */
    NONE,
    /** None; and this JVM has no C2, without which Unsafe beats even a known field's VarHandle. */
    NONE_WITHOUT_C2,
    /** The calls that {@code deny} refuses. */
    REFUSED_CALLS,
    /** Also the uses of the other members that the JDK is to remove. */
    ALL
  }

  /** Build-time output that runs beside {@code fastfields-runtime.jar}. */
  public static final Target WITH_RUNTIME =
      new Target("io/github/fastfields/runtime/Linker", true, Linking.ALL);

  public static final Target SELF_CONTAINED = new Target(null, true, Linking.NONE);

  /** Whether the output is written to files, so that its loader finds companions on first use. */
  public boolean isBuildTime() {
    return linker == null || linker.equals(WITH_RUNTIME.linker);
  }

  public boolean isSelfContained() {
    return linker == null;
  }

  public boolean linksUnsafe() {
    return linking == Linking.REFUSED_CALLS || linking == Linking.ALL;
  }
}
