package io.github.fastfields.report.assess;

import io.github.fastfields.report.text.Shell;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Writes the agent's {@code permit=} option. */
public final class Permit {
  /** What would split the option or widen a pattern. A {@code ?} matches each of them. */
  private static final Pattern UNWRITABLE = Pattern.compile("[,:@*=/\\s\\p{Z}\\p{C}]");

  private Permit() {}

  /** The narrowest entry that permits one cause in one class. */
  static String entry(String cause, String className) {
    return writable(cause) + "@" + writable(className);
  }

  private static String writable(String name) {
    return UNWRITABLE.matcher(name).replaceAll("?");
  }

  /** The option that permits these findings, unquoted; null if none takes a permit. */
  static @Nullable String option(List<Finding> findings) {
    List<String> entries =
        findings.stream()
            .filter(finding -> finding.isInTheWay() || finding.status() == Finding.Status.PERMITTED)
            .map(Finding::permit)
            .filter(Objects::nonNull)
            .distinct()
            .sorted()
            .toList();
    return entries.isEmpty() ? null : option(String.join(":", entries));
  }

  private static String option(String entries) {
    return "permit=" + entries;
  }

  /** One entry as an option to paste into a shell. */
  public static String pasteable(String entry) {
    return Shell.quoted(option(entry));
  }
}
