package io.github.fastfields.offline.inspect;

import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Companion;
import java.util.List;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/**
 * Finds uses of the members of Unsafe that deny allows, but that are to be removed all the same.
 */
final class DeprecatedMembers {
  static final Reason BY_NAME =
      new Reason(
          "removed-member-by-name",
          "This class looks up members of Unsafe by name. Once the JDK removes them, it will fail or"
              + " take a slower path, even if it is rewritten.",
          "After the removal, run with the agent, which puts them back.",
          true);

  static final List<String> LOOK_UPS =
      List.of(
          "getMethod",
          "getDeclaredMethod",
          "getField",
          "getDeclaredField",
          "findVirtual",
          "findStaticGetter",
          "findStaticVarHandle",
          "bind");

  private DeprecatedMembers() {}

  /** Their names, in the order of the alphabet. */
  static SortedSet<String> in(ClassScan scan) {
    SortedSet<String> names = new TreeSet<>();
    if (UnsafeUse.mayBeIn(scan)) {
      UnsafeUse.ofUnrefusedMembersIn(scan.node()).forEach(use -> names.add(use.name()));
    }
    return names;
  }

  /**
   * The names of members to be removed, refused or not, that a class with Unsafe at hand seems to
   * look up. A probe counts too: it passes under deny, but not after the removal.
   */
  static SortedSet<String> lookedUpIn(ClassScan scan, Set<String> sought) {
    SortedSet<String> names = new TreeSet<>();
    for (String text : sought) {
      if (IndirectUse.REFUSED.contains(text) || UnrefusedMember.find(text) != null) {
        names.add(text);
      }
    }
    boolean looksUp =
        !names.isEmpty()
            && IndirectUse.namesUnsafe(scan)
            && !scan.reader().getClassName().contains(Companion.MARKER)
            && LOOK_UPS.stream().anyMatch(scan::hasText);
    return looksUp ? names : new TreeSet<>();
  }
}
