package io.github.fastfields.report.assess;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.report.text.Shell;
import io.github.fastfields.transformers.model.Outcome;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one origin, which is usually a jar.
 *
 * @param name as much of the origin's end as tells it from the others
 * @param flags the JVM flags that it needs under {@code deny}
 * @param inRun whether the report has a run, and not just class files, to go by
 */
public record Jar(
    String origin,
    String name,
    @Nullable String coordinates,
    List<String> flags,
    List<AssessedSite> sites,
    List<Finding> findings,
    boolean inRun) {

  public Standing standing() {
    if (has(finding -> finding.isInTheWay() && finding.kind() != Finding.Category.FAILURE)) {
      return Standing.IN_THE_WAY;
    }
    if (isPartlyUnread()) {
      return Standing.NOT_READ;
    }
    if (has(Finding.Status.UNDECIDED)
        || hasSite(inRun ? AssessedSite::isLeftOnUnsafe : AssessedSite::dependsOnWhatItMeets)) {
      return Standing.UNDECIDED;
    }
    if (has(Finding.Status.PERMITTED)) {
      return Standing.PERMITTED;
    }
    if (!callsUnsafe()) {
      return usesOtherDeprecatedMembers() ? Standing.UNTIL_REMOVAL : Standing.NO_UNSAFE;
    }
    if (!inRun) {
      return Standing.PROVEN;
    }
    boolean ran = hasSite(AssessedSite::reached) || has(finding -> finding.reach() != null);
    return ran ? Standing.PASSED : Standing.NOT_SEEN;
  }

  public Readiness verdict() {
    if (standing() == Standing.IN_THE_WAY || has(Finding.Status.PERMITTED)) {
      return Readiness.NEEDS_DEFAULT_MODE;
    }
    if (isPartlyUnread()) {
      return Readiness.UNKNOWN;
    }
    if (!callsUnsafe() && !flags.contains(Assessment.NATIVE_ACCESS)) {
      return Readiness.NO_UNSAFE;
    }
    return flags.isEmpty() ? Readiness.READY : Readiness.READY_WITH_FLAGS;
  }

  /** A jar that merely names a field of the JDK asks for flags on behalf of the others. */
  boolean callsUnsafe() {
    return hasSite(AssessedSite::isRefusedCall)
        || (inRun && flags.contains(Assessment.NATIVE_ACCESS))
        || has(
            finding ->
                finding.kind() != Finding.Category.REMARK
                    && finding.kind() != Finding.Category.FAILURE);
  }

  boolean isPartlyUnread() {
    return has(finding -> finding.kind() == Finding.Category.FAILURE);
  }

  boolean usesOtherDeprecatedMembers() {
    return hasSite(AssessedSite::usesOtherDeprecatedMember)
        || has(
            finding ->
                finding.kind() == Finding.Category.REMARK
                    && !finding.reason().code().equals(Input.Notice.OFFSETS_MAY_LEAVE.code()));
  }

  /** The library's own way out, if one is known and the jar uses Unsafe. */
  public @Nullable LibraryAdvice advice() {
    return callsUnsafe() ? LibraryAdvice.find(coordinates, OriginNames.fileName(origin)) : null;
  }

  /** One thing that an operator can do about this jar; null if there is nothing to say. */
  public @Nullable String action() {
    Finding worst = worstFinding();
    LibraryAdvice advice = advice();
    if (advice != null && standing() != Standing.NOT_READ) {
      return advice.action();
    }
    if (worst == null || worst.status().compareTo(Finding.Status.UNDECIDED) > 0) {
      return null;
    }
    String permit = Permit.option(findings);
    if (permit == null || worst.permit() == null) {
      return worst.reason().remedy();
    }
    return (inRun ? "For" : "Run with the agent; for")
        + " strict=true, add "
        + Shell.quoted(permit);
  }

  /** Among equals, one that no permit allows. */
  public @Nullable Finding worstFinding() {
    return findings.stream()
        .min(Comparator.comparing(Finding::status).thenComparing(found -> found.permit() != null))
        .orElse(null);
  }

  private boolean has(Finding.Status status) {
    return has(finding -> finding.status() == status);
  }

  private boolean has(Predicate<Finding> test) {
    return findings.stream().anyMatch(test);
  }

  private boolean hasSite(Predicate<AssessedSite> test) {
    return sites.stream().anyMatch(test);
  }

  public long unsafeSites(Outcome outcome) {
    return sites.stream().filter(at -> at.isUnsafe() && at.site().outcome() == outcome).count();
  }

  long unsafeSites() {
    return sites.stream().filter(AssessedSite::isUnsafe).count();
  }

  /** The sites of the rules that have no bearing on {@code deny}. */
  public long otherSites() {
    return sites.size() - unsafeSites();
  }
}
