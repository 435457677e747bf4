package io.github.fastfields.report.assess;

import io.github.fastfields.transformers.model.Outcome;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one origin, which is usually a jar.
 *
 * @param name as much of the origin's end as tells it from the others
 * @param flags the JVM flags that it needs under {@code deny}
 */
public record Jar(
    String origin,
    String name,
    @Nullable String coordinates,
    List<String> flags,
    List<AssessedSite> sites,
    List<Finding> findings) {

  public Readiness verdict() {
    if (findings.stream().anyMatch(finding -> finding.kind() != Finding.Kind.FAILURE)) {
      return Readiness.NEEDS_DEFAULT_MODE;
    }
    if (!findings.isEmpty()) {
      return Readiness.UNKNOWN;
    }
    // A jar that merely names a field of the JDK asks for a package on behalf of the others.
    if (unsafeSites() > 0 ? !flags.isEmpty() : flags.contains(Assessment.NATIVE_ACCESS)) {
      return Readiness.READY_WITH_FLAGS;
    }
    return unsafeSites() > 0 ? Readiness.READY : Readiness.NO_UNSAFE;
  }

  public long unsafeSites(Outcome outcome) {
    return sites.stream().filter(at -> at.isUnsafe() && at.site().outcome() == outcome).count();
  }

  public long unsafeSites() {
    return sites.stream().filter(AssessedSite::isUnsafe).count();
  }

  /** The sites of the rules that have no bearing on {@code deny}. */
  public long otherSites() {
    return sites.size() - unsafeSites();
  }
}
