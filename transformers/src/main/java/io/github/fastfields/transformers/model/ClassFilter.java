package io.github.fastfields.transformers.model;

import java.util.ArrayList;
import java.util.List;

/**
 * Chooses classes by name, with JaCoCo's wildcards: {@code *} for any characters and {@code ?} for
 * one. Patterns may use dots or slashes.
 *
 * @param includes no pattern means every class
 */
public record ClassFilter(List<String> includes, List<String> excludes) {
  public static final ClassFilter ALL = new ClassFilter(List.of(), List.of());

  public ClassFilter {
    includes = withDots(includes);
    excludes = withDots(excludes);
  }

  private static List<String> withDots(List<String> patterns) {
    List<String> dotted = new ArrayList<>();
    for (String pattern : patterns) {
      dotted.add(pattern.replace('/', '.'));
    }
    return List.copyOf(dotted);
  }

  public boolean accepts(String className) {
    return (includes.isEmpty() || matchesAny(includes, className))
        && !matchesAny(excludes, className);
  }

  private static boolean matchesAny(List<String> patterns, String name) {
    for (String pattern : patterns) {
      if (matches(pattern, name)) {
        return true;
      }
    }
    return false;
  }

  // Not a regular expression: those link lambdas, and this runs while classes load.
  private static boolean matches(String pattern, String name) {
    int inPattern = 0;
    int inName = 0;
    int lastStar = -1;
    int starEnd = 0;
    while (inName < name.length()) {
      char next = inPattern < pattern.length() ? pattern.charAt(inPattern) : 0;
      if (next == '*') {
        lastStar = inPattern++;
        starEnd = inName;
      } else if (next == '?' || (next != 0 && next == name.charAt(inName))) {
        inPattern++;
        inName++;
      } else if (lastStar >= 0) {
        inPattern = lastStar + 1;
        inName = ++starEnd;
      } else {
        return false;
      }
    }
    return pattern.substring(inPattern).replace("*", "").isEmpty();
  }
}
