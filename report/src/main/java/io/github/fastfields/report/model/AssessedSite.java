package io.github.fastfields.report.model;

import static java.util.stream.Collectors.toSet;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.util.List;
import java.util.Set;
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
    List<Call> calls,
    boolean internalApi) {

  private static final Set<String> REFUSED =
      Operation.all().stream().map(Operation::name).collect(toSet());
  private static final Set<String> ALLOCATOR =
      Set.of("allocateMemory", "reallocateMemory", "freeMemory");
  private static final Set<String> QUERIES =
      Set.of("objectFieldOffset", "staticFieldOffset", "staticFieldBase", "arrayBaseOffset");

  /** A site of which only the bytecode is known. */
  public static AssessedSite scanned(Site site, boolean internalApi) {
    return new AssessedSite(site, false, List.of(), false, List.of(), internalApi);
  }

  public boolean isUnsafe() {
    return site.rule() == RuleId.UNSAFE;
  }

  public boolean isKept() {
    return site.outcome() == Outcome.KEPT;
  }

  public String outcome() {
    return isKept() ? "kept" : "rewritten";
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
    for (Call call : calls) {
      if (call.isLastResort() && !Causes.onlyNeedsNativeAccess(call)) {
        return call.cause();
      }
    }
    Reason reason = site.decision().reason();
    if (isKept() && reason != null && !reason.survivesDeny()) {
      return reason;
    }
    boolean needsUnsafe =
        site.decision().operation().equals(Causes.CLEANER) && (isKept() || !internalApi);
    return needsUnsafe ? Causes.INVOKE_CLEANER : null;
  }

  public boolean survivesDeny() {
    return obstacle() == null;
  }

  /** Whether it survives {@code deny} only because it is rewritten. */
  public boolean needsRewriting() {
    return isRefusedCall() && survivesDeny() && !isKept();
  }

  /** Why it will not survive {@code deny}, or else why it was kept. */
  public @Nullable Reason reason() {
    Reason obstacle = obstacle();
    return obstacle == null ? site.decision().reason() : obstacle;
  }

  boolean metNativeMemory() {
    return met.contains("native memory")
        || (reached && ALLOCATOR.contains(site.decision().operation()));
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
    return isRefusedCall() && isKept() && reason != null && reason.survivesDeny();
  }
}
