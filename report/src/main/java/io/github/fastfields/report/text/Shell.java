package io.github.fastfields.report.text;

import java.io.File;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;

/** Keeps names from users' jars and paths mere text in a pasted command. */
public final class Shell {
  private static final boolean WINDOWS = File.separatorChar == '\\';
  private static final Pattern PLAIN =
      Pattern.compile(WINDOWS ? "[\\w+=:./\\\\-]+" : "[\\w@%+=:,./-]+");

  private Shell() {}

  public static String command(List<String> words) {
    StringJoiner command = new StringJoiner(" ");
    for (String word : words) {
      command.add(quoted(word));
    }
    return Words.printable(command.toString());
  }

  public static String quoted(String word) {
    if (PLAIN.matcher(word).matches()) {
      return word;
    }
    return WINDOWS
        ? '"' + word.replaceAll("[\"%$`]", "?") + '"'
        : "'" + word.replace("'", "'\\''") + "'";
  }
}
