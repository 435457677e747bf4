package io.github.fastfields.report.assess;

import io.github.fastfields.report.model.Run;
import io.github.fastfields.runtime.host.Cause;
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
 */
public record AssessedSite(
    Site site,
    boolean reached,
    List<String> met,
    boolean overflowed,
    List<Run.LastResort> lastResorts) {

  /** The one cause of a last resort that a flag cures. */
  static final String NO_NATIVE_ACCESS = Cause.NATIVE_ACCESS_NOT_ENABLED.code();

  private static final Reason INVOKE_CLEANER =
      new Reason(
          Cause.INVOKE_CLEANER.code(), Cause.INVOKE_CLEANER.text(), Cause.INVOKE_CLEANER.remedy());
  private static final Set<String> ALLOCATOR =
      Set.of("allocateMemory", "reallocateMemory", "freeMemory");

  public boolean isUnsafe() {
    return site.rule() == RuleId.UNSAFE;
  }

  /** Why this site will not survive {@code deny}; null if it will. */
  public @Nullable Finding finding() {
    if (!isUnsafe()) {
      return null;
    }
    for (Run.LastResort use : lastResorts) {
      if (!use.cause().equals(NO_NATIVE_ACCESS)) {
        return Finding.of(site, Finding.reasonOf(use));
      }
    }
    Reason reason = site.decision().reason();
    if (site.outcome() == Outcome.KEPT && reason != null && !reason.survivesDeny()) {
      return Finding.of(site, reason);
    }
    return site.decision().operation().equals("invokeCleaner")
        ? Finding.of(site, INVOKE_CLEANER)
        : null;
  }

  public boolean survivesDeny() {
    return finding() == null;
  }

  /** Whether it survives {@code deny} only because it is rewritten. */
  public boolean isServed() {
    return isUnsafe() && survivesDeny() && (site.outcome() != Outcome.KEPT || awaitsLaterJdk());
  }

  /** Why it will not survive {@code deny}, or else why it was kept. */
  public @Nullable Reason reason() {
    Finding finding = finding();
    return finding == null ? site.decision().reason() : finding.reason();
  }

  boolean metNativeMemory() {
    return met.contains("native memory")
        || (reached && ALLOCATOR.contains(site.decision().operation()))
        || lastResorts.stream().anyMatch(use -> use.cause().equals(NO_NATIVE_ACCESS));
  }

  /** Whether the JDK of this run was too old for the site to be linked. */
  boolean awaitsLaterJdk() {
    return Reason.JDK_ALLOWS_UNSAFE.equals(site.decision().reason());
  }

  public String place() {
    return Finding.place(site.className(), site.method(), site.sourceFile(), site.line());
  }
}
