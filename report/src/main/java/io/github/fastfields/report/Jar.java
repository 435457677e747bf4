package io.github.fastfields.report;

import io.github.fastfields.transformers.model.Outcome;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * All that is known of one origin, which is usually a jar.
 *
 * @param name as much of the origin's end as tells it from the others
 * @param flags the JVM flags that it needs under {@code deny}
 */
record Jar(
    String origin,
    String name,
    @Nullable String coordinates,
    List<String> flags,
    List<AssessedSite> sites,
    List<Finding> findings) {

  private static final Pattern TRAILER = Pattern.compile("[!/\\\\]+$");

  Verdict verdict() {
    if (findings.stream().anyMatch(finding -> finding.kind() != Finding.Kind.FAILURE)) {
      return Verdict.NEEDS_DEFAULT_MODE;
    }
    if (!findings.isEmpty()) {
      return Verdict.UNKNOWN;
    }
    // A jar that merely names a field of the JDK asks for a package on behalf of the others.
    if (unsafeSites() > 0 ? !flags.isEmpty() : flags.contains(Assessment.NATIVE_ACCESS)) {
      return Verdict.READY_WITH_FLAGS;
    }
    return unsafeSites() > 0 ? Verdict.READY : Verdict.NO_UNSAFE;
  }

  long unsafeSites(Outcome outcome) {
    return sites.stream().filter(at -> at.isUnsafe() && at.site().outcome() == outcome).count();
  }

  long unsafeSites() {
    return sites.stream().filter(AssessedSite::isUnsafe).count();
  }

  /** The sites of the rules that have no bearing on {@code deny}. */
  long otherSites() {
    return sites.size() - unsafeSites();
  }

  static String fileName(String origin) {
    return tail(origin, 1);
  }

  /** The last {@code parts} names of a path or URL. */
  static String tail(String origin, int parts) {
    String path = TRAILER.matcher(origin).replaceFirst("");
    int cut = path.length();
    for (int i = 0; i < parts && cut >= 0; i++) {
      cut = Math.max(path.lastIndexOf('/', cut - 1), path.lastIndexOf('\\', cut - 1));
    }
    return cut < 0 ? origin : path.substring(cut + 1);
  }
}
