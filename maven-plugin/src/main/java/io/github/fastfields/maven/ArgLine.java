package io.github.fastfields.maven;

import io.github.fastfields.transformers.UsageException;
import java.util.regex.Pattern;

/** Edits a line of JVM arguments that Surefire will split at spaces outside quotes. */
final class ArgLine {
  private ArgLine() {}

  /**
   * Appends the agent, in place of any that an earlier execution added. It goes last because a
   * coverage agent knows classes by the checksum of their bytes, and must see them unchanged.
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
    return (line.replaceAll(earlier, "") + " " + quoted(start + options)).strip();
  }

  private static String quoted(String argument) {
    if (argument.contains("\"")) {
      return "'" + argument + "'";
    }
    boolean plain = argument.chars().noneMatch(c -> c == '\'' || Character.isWhitespace(c));
    return plain ? argument : '"' + argument + '"';
  }
}
