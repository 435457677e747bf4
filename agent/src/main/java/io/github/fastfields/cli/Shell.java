package io.github.fastfields.cli;

import static java.util.stream.Collectors.joining;

import io.github.fastfields.report.text.Words;
import java.io.File;
import java.util.List;
import java.util.regex.Pattern;

/** Keeps names from users' jars and paths mere text in a pasted command. */
final class Shell {
  private static final boolean WINDOWS = File.separatorChar == '\\';
  private static final Pattern PLAIN =
      Pattern.compile(WINDOWS ? "[\\w+=:./\\\\-]+" : "[\\w@%+=:,./-]+");

  private Shell() {}

  static String command(List<String> words) {
    return Words.printable(words.stream().map(Shell::quoted).collect(joining(" ")));
  }

  private static String quoted(String word) {
    if (PLAIN.matcher(word).matches()) {
      return word;
    }
    return WINDOWS
        ? '"' + word.replaceAll("[\"%$`]", "?") + '"'
        : "'" + word.replace("'", "'\\''") + "'";
  }
}
