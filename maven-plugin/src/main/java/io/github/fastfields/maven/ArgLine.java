package io.github.fastfields.maven;

import io.github.fastfields.transformers.UsageException;
import java.util.regex.Pattern;

/** Edits a line of JVM arguments that Surefire will split at spaces outside quotes. */
final class ArgLine {
  private ArgLine() {}

  /**
   * Puts the agent first, in place of any that an earlier execution added. It can restore removed
   * members only as Unsafe first loads, and another agent may load that class.
   */
  static String withAgent(String line, String jar, String options) {
    if (jar.contains("=")) {
      throw new UsageException(
          "the JVM cannot load an agent from "
              + jar
              + "; use a local repository without '=' in its path");
    }
    String start = "-javaagent:" + jar + "=";
    String earlier = "\\s*(?:([\"'])%1$s.*?\\1|%1$s\\S*)".formatted(Pattern.quote(start));
    return (quoted(start + options) + " " + line.replaceAll(earlier, "").strip()).strip();
  }

  private static String quoted(String argument) {
    if (argument.contains("\"")) {
      return "'" + argument + "'";
    }
    boolean plain = argument.chars().noneMatch(c -> c == '\'' || Character.isWhitespace(c));
    return plain ? argument : '"' + argument + '"';
  }
}
