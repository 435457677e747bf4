package io.github.fastfields.report.text;

/** Writes the entries of the agent's {@code permit=} option. */
public final class Permit {
  private Permit() {}

  /**
   * The narrowest entry that permits one cause in one class. A {@code ?} stands for each character
   * that would split the option, widen the pattern, or be evaluated by a start script, as {@code
   * $1} is.
   */
  public static String entry(String cause, String className) {
    return writable(cause) + "@" + writable(className);
  }

  private static String writable(String name) {
    char[] chars = name.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      if (!Character.isLetterOrDigit(chars[i]) && "._-".indexOf(chars[i]) < 0) {
        chars[i] = '?';
      }
    }
    return new String(chars);
  }

  /** Entries as an option to paste into a shell. */
  public static String pasteable(String entries) {
    return Shell.quoted("permit=" + entries);
  }
}
