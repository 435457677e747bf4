package io.github.fastfields.report.model;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Shortens an origin, which is the path or URL of a jar or folder. */
public final class OriginNames {
  private static final Pattern TRAILER = Pattern.compile("[!/\\\\]+$");

  /** For a last resort whose class the run does not list. */
  public static final String UNKNOWN = "unknown origin";

  /** For the origins past the agent's limit. */
  public static final String OTHERS = "other jars and folders";

  /** For the calls whose caller was not looked up. */
  public static final String UNSEEN = "callers that were not seen";

  /** Starts the origin of a class that a loader defined from no jar or folder. */
  public static final String DEFINED_BY = "defined by ";

  private OriginNames() {}

  /** Whether the origin is a jar or folder, and not a stand-in for classes that have none. */
  public static boolean isFile(String origin) {
    return !List.of(UNKNOWN, OTHERS, UNSEEN).contains(origin) && !origin.startsWith(DEFINED_BY);
  }

  public static String fileName(String origin) {
    return tail(origin, 1);
  }

  /** For each origin, as much of its end as tells it from the others. */
  public static Map<String, String> shortestDistinct(Set<String> origins) {
    Map<String, String> names = new HashMap<>();
    for (int parts = 1; names.size() < origins.size(); parts++) {
      Map<String, Integer> uses = new HashMap<>();
      for (String origin : origins) {
        uses.put(tail(origin, parts), uses.getOrDefault(tail(origin, parts), 0) + 1);
      }
      for (String origin : origins) {
        if (uses.getOrDefault(tail(origin, parts), 0) == 1) {
          names.putIfAbsent(origin, tail(origin, parts));
        }
      }
    }
    return names;
  }

  /** The last {@code parts} names of a path or URL. */
  private static String tail(String origin, int parts) {
    String path = TRAILER.matcher(origin).replaceFirst("");
    int cut = path.length();
    for (int i = 0; i < parts && cut >= 0; i++) {
      cut = Math.max(path.lastIndexOf('/', cut - 1), path.lastIndexOf('\\', cut - 1));
    }
    return cut < 0 ? origin : path.substring(cut + 1);
  }
}
