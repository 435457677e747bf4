package io.github.fastfields.transformers.model;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where rewritten code will run, and so what it may use.
 *
 * @param linker the internal name of the class whose {@code link} method reaches the runtime; null
 *     for self-contained output, which names only JDK types
 * @param mayAddMembers false for a class that is already loaded, whose members are fixed
 */
public record Target(Mode mode, @Nullable String linker, boolean mayAddMembers, Set<Jvm> jvm) {
  /** What is known of the JVM that runs the code. */
  public enum Jvm {
    /** It allows Unsafe without a warning. Reports give that as the reason for a kept site. */
    ALLOWS_UNSAFE,
    /** It compiles with C1 only, where Unsafe beats even a known field's VarHandle. */
    C1_ONLY,
    /** Its Unsafe may lack the members that the JDK is to remove, so all of those are linked. */
    MAY_LACK_MEMBERS,
    /** It may store a value object inside a field, where Unsafe expects a reference. */
    MAY_FLATTEN_FIELDS
  }

  public static final Target WITH_RUNTIME =
      new Target(
          Mode.WITH_RUNTIME,
          "io/github/fastfields/runtime/Linker",
          true,
          Set.of(Jvm.MAY_LACK_MEMBERS, Jvm.MAY_FLATTEN_FIELDS));

  public static final Target SELF_CONTAINED =
      new Target(Mode.SELF_CONTAINED, null, true, Set.of(Jvm.MAY_FLATTEN_FIELDS));

  public boolean has(Jvm trait) {
    return jvm.contains(trait);
  }

  /** This target, for a class that is already loaded. */
  public Target withFixedMembers() {
    return new Target(mode, linker, false, jvm);
  }

  public boolean isSelfContained() {
    return mode == Mode.SELF_CONTAINED;
  }
}
