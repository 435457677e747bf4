package io.github.fastfields.report.assess;

import io.github.fastfields.report.model.Run;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A site together with what happened at it while the program ran.
 *
 * @param reached whether the agent linked it, which it does on the first call
 * @param internalApi whether it was rewritten for a JVM on which the last resort needs no Unsafe
 */
public record AssessedSite(
    Site site,
    boolean reached,
    List<String> met,
    boolean overflowed,
    List<Run.LastResort> lastResorts,
    boolean internalApi) {

  /** The one cause of a last resort that a flag cures. */
  static final String NO_NATIVE_ACCESS = Cause.NATIVE_ACCESS_NOT_ENABLED.code();

  static final String CLEANER = "invokeCleaner";

  private static final Set<String> REFUSED =
      Operation.all().stream().map(Operation::name).collect(Collectors.toSet());
  private static final Set<String> ALLOCATOR =
      Set.of("allocateMemory", "reallocateMemory", "freeMemory");
  private static final Set<String> QUERIES =
      Set.of("objectFieldOffset", "staticFieldOffset", "staticFieldBase", "arrayBaseOffset");

  public boolean isUnsafe() {
    return site.rule() == RuleId.UNSAFE;
  }

  /** Whether it calls a method that deny refuses, and not one of the other deprecated members. */
  boolean isRefusedCall() {
    return isUnsafe() && REFUSED.contains(site.decision().operation());
  }

  boolean usesOtherDeprecatedMember() {
    return site.rule() == RuleId.FENCE || (isUnsafe() && !isRefusedCall());
  }

  /** Why this site needs Unsafe whenever it runs, or did in this run; null if it does not. */
  @Nullable Reason obstacle() {
    if (!isRefusedCall()) {
      return null;
    }
    for (Run.LastResort use : lastResorts) {
      if (!use.cause().equals(NO_NATIVE_ACCESS)) {
        return Finding.reasonOf(use);
      }
    }
    Reason reason = site.decision().reason();
    if (site.outcome() == Outcome.KEPT && reason != null && !reason.survivesDeny()) {
      return reason;
    }
    boolean served = internalApi && site.outcome() != Outcome.KEPT;
    return site.decision().operation().equals(CLEANER) && !served ? Finding.INVOKE_CLEANER : null;
  }

  public boolean survivesDeny() {
    return obstacle() == null;
  }

  /** Whether it survives {@code deny} only because it is rewritten. */
  public boolean isServed() {
    return isRefusedCall() && survivesDeny() && site.outcome() != Outcome.KEPT;
  }

  /** Why it will not survive {@code deny}, or else why it was kept. */
  public @Nullable Reason reason() {
    Reason obstacle = obstacle();
    return obstacle == null ? site.decision().reason() : obstacle;
  }

  boolean metNativeMemory() {
    return met.contains("native memory")
        || (reached && ALLOCATOR.contains(site.decision().operation()))
        || lastResorts.stream().anyMatch(use -> use.cause().equals(NO_NATIVE_ACCESS));
  }

  /** Whether it accesses memory that the bytecode does not name, and may take the last resort. */
  boolean dependsOnWhatItMeets() {
    return isRefusedCall()
        && site.outcome() == Outcome.LINKED
        && !QUERIES.contains(site.decision().operation());
  }

  /** Whether the agent chose to leave it on Unsafe, where nothing sees what it does. */
  boolean isLeftOnUnsafe() {
    Reason reason = site.decision().reason();
    return isRefusedCall()
        && site.outcome() == Outcome.KEPT
        && reason != null
        && reason.survivesDeny();
  }

  /** Whether the JDK of this run was too old for the site to be linked. */
  boolean awaitsLaterJdk() {
    Reason reason = site.decision().reason();
    return reason != null && reason.code().equals(Reason.JDK_ALLOWS_UNSAFE.code());
  }
}
