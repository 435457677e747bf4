package io.github.fastfields.agent.host;

import io.github.fastfields.report.model.OriginNames;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Bounds what the agent keeps for a report, in a program that generates classes without end. The
 * first classes of a family are listed by name, and the rest go by a pattern, such as {@code
 * a.Generated*}. The pattern matches each of them, so a permit for it is wider than theirs.
 */
public final class Folding {
  private static final int LISTED_IN_A_FAMILY = 1000;

  /** An entry takes under a kilobyte, and a few more while a report is written. */
  private static final long LISTED_ENTRIES =
      Math.min(Runtime.getRuntime().maxMemory() / 16_384, 50_000);

  private static final Name EVERY_CLASS = new Name(OriginNames.OTHERS, "*", true);

  /** What a class goes by in the report. */
  public record Name(String origin, String className, boolean isFolded) {}

  private record Family(Name pattern, Set<String> listed) {}

  private final Map<String, Family> families = new HashMap<>();
  private final Set<String> patterns = new HashSet<>();
  private long entries;

  public synchronized Name nameOf(String origin, String className) {
    String stem = stemOf(className);
    Family family = families.get(stem);
    if (family == null && entries < 2 * LISTED_ENTRIES) {
      family = new Family(new Name(origin, stem + "*", true), new HashSet<>());
      families.put(stem, family);
    }
    if (family != null && entries < LISTED_ENTRIES) {
      String key = origin + "!" + className;
      if (family.listed().contains(key)
          || (family.listed().size() < LISTED_IN_A_FAMILY && family.listed().add(key))) {
        return new Name(origin, className, false);
      }
    }
    Name folded = family == null || entries >= 2 * LISTED_ENTRIES ? EVERY_CLASS : family.pattern();
    patterns.add(folded.className());
    return folded;
  }

  /** Tells of entries that are now kept under a name from {@link #nameOf}. */
  public synchronized void count(int added) {
    entries += added;
  }

  public synchronized List<String> patterns() {
    return List.copyOf(patterns);
  }

  /** Generators add a number, or a dollar sign and a random part. Other classes go by package. */
  private static String stemOf(String className) {
    for (int i = 0; i < className.length(); i++) {
      if (className.charAt(i) == '$' || Character.isDigit(className.charAt(i))) {
        return className.substring(0, i);
      }
    }
    return className.substring(0, className.lastIndexOf('.') + 1);
  }
}
