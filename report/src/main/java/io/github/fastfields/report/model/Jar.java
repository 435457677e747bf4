package io.github.fastfields.report.model;

import static java.util.Comparator.comparing;

import io.github.fastfields.report.text.Permit;
import io.github.fastfields.transformers.model.Outcome;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one origin, which is usually a jar.
 *
 * @param name as much of the origin's end as tells it from the others
 * @param flags the JVM flags that it needs under {@code deny}
 * @param inRun whether the report has a run, and not just class files, to go by
 */
public record Jar(
    Input input,
    String name,
    List<String> flags,
    List<AssessedSite> sites,
    List<Finding> findings,
    boolean inRun) {

  public String origin() {
    return input.origin();
  }

  /** As in "app > grpc-netty > netty-common"; null unless a build gave it. */
  public @Nullable String path() {
    return input.path().isEmpty() ? null : String.join(" > ", input.path());
  }

  public State state() {
    return basis().state;
  }

  public Basis basis() {
    Finding worst = worstFinding();
    if (worst != null && worst.state().compareTo(State.NEEDS_A_RUN) <= 0) {
      return worst.basis();
    }
    if (needsRun()) {
      return Basis.NOT_OBSERVED;
    }
    if (has(Basis.PERMITTED)) {
      return Basis.PERMITTED;
    }
    if (!callsUnsafe()) {
      return usesOtherDeprecatedMembers() ? Basis.UNTIL_REMOVAL : Basis.NO_UNSAFE;
    }
    if (!inRun) {
      return Basis.PROVEN;
    }
    boolean ran = hasSite(AssessedSite::reached) || has(finding -> !finding.calls().isEmpty());
    return ran ? Basis.IN_THIS_RUN : Basis.NOT_REACHED;
  }

  /** Whether only a run can tell of some of its calls, whatever the others need. */
  public boolean needsRun() {
    return has(Basis.NOT_OBSERVED)
        || hasSite(inRun ? AssessedSite::isLeftOnUnsafe : AssessedSite::dependsOnWhatItMeets);
  }

  /** A jar that merely names a field of the JDK asks for flags on behalf of the others. */
  public boolean callsUnsafe() {
    return hasSite(AssessedSite::isRefusedCall)
        || (inRun && flags.contains(Assessment.NATIVE_ACCESS))
        || has(
            finding ->
                finding.kind() != Finding.Category.REMARK
                    && finding.kind() != Finding.Category.FAILURE);
  }

  boolean usesOtherDeprecatedMembers() {
    return hasSite(AssessedSite::usesOtherDeprecatedMember) || has(Basis.UNTIL_REMOVAL);
  }

  /** The library's own way out, if one is known and the jar uses Unsafe. */
  public @Nullable LibraryAdvice advice() {
    return callsUnsafe() ? LibraryAdvice.find(input, 0) : null;
  }

  /** One thing that an operator can do about this jar; null if there is nothing to say. */
  public @Nullable String action() {
    Finding worst = worstFinding();
    LibraryAdvice advice = advice();
    if (advice != null && basis() != Basis.NOT_READ) {
      return (state() == State.NEEDS_A_FIX ? "" : "Optional: ") + advice.action();
    }
    if (worst == null || worst.state().compareTo(State.NEEDS_A_RUN) > 0) {
      return null;
    }
    String permit = Assessment.permitFor(findings, Stream.empty());
    if (permit == null || worst.permit() == null) {
      return worst.reason().remedy();
    }
    return (inRun ? "For" : "Run with the agent; for")
        + " strict=true, add "
        + Permit.pasteable(permit);
  }

  /** Among equals, a probable bug, and then one that no permit allows. */
  public @Nullable Finding worstFinding() {
    return findings.stream()
        .min(
            comparing(Finding::basis)
                .thenComparing(found -> !found.isProbableBug())
                .thenComparing(found -> found.permit() != null))
        .orElse(null);
  }

  public boolean has(Basis basis) {
    return has(finding -> finding.basis() == basis);
  }

  boolean has(Predicate<Finding> test) {
    return findings.stream().anyMatch(test);
  }

  boolean hasSite(Predicate<AssessedSite> test) {
    return sites.stream().anyMatch(test);
  }

  public long unsafeSites(Outcome outcome) {
    return sites.stream().filter(at -> at.isUnsafe() && at.site().outcome() == outcome).count();
  }

  public long rewritten() {
    return unsafeSites(Outcome.DIRECT) + unsafeSites(Outcome.LINKED);
  }

  public long kept() {
    return unsafeSites(Outcome.KEPT);
  }

  /** The sites of the rules that have no bearing on {@code deny}. */
  public long otherSites() {
    return sites.size() - rewritten() - kept();
  }
}
