package io.github.fastfields.report.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Small pieces of English, and of layout for a terminal. */
public final class Words {
  private Words() {}

  /** As in "1,000". A Formatter would load locale data, at which AspectJ's agent prints errors. */
  public static String number(long number) {
    return Long.toString(number).replaceAll("\\B(?=(\\d{3})+$)", ",");
  }

  /** A constant's name for tools, as in {@code in-the-way}. */
  public static String code(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** As in "1 site", "2 sites" and "2 classes". */
  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : noun.endsWith("s") ? "es" : "s");
  }

  /**
   * Replaces control characters, so that a name from a jar cannot break a line or steer a terminal.
   */
  public static String printable(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      int type = Character.getType(chars[i]);
      if (type == Character.CONTROL
          || type == Character.FORMAT
          || type == Character.LINE_SEPARATOR
          || type == Character.PARAGRAPH_SEPARATOR) {
        chars[i] = '?';
      }
    }
    return new String(chars);
  }

  /** Cuts the middle out, since both ends of a jar's name tell it from others. */
  public static String shorten(String text, int width) {
    if (text.length() <= width) {
      return text;
    }
    int head = (width - 3) / 2;
    return text.substring(0, head) + "..." + text.substring(text.length() - (width - 3 - head));
  }

  /** Cuts the start off, which in a class's name is the package. */
  public static String endOf(String text, int width) {
    return text.length() <= width ? text : "..." + text.substring(text.length() - (width - 3));
  }

  /** Breaks at spaces; a longer word gets a line of its own. */
  public static List<String> wrap(String text, String indent, int width) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder();
    for (String word : text.split(" ", -1)) {
      if (!line.isEmpty() && line.length() + 1 + word.length() > width) {
        lines.add(line.toString());
        line.setLength(0);
      }
      line.append(line.isEmpty() ? indent : " ").append(word);
    }
    lines.add(line.toString());
    return lines;
  }

  public static String joinLines(List<String> lines) {
    StringBuilder text = new StringBuilder();
    for (String line : lines) {
      text.append(printable(line)).append('\n');
    }
    return text.toString();
  }
}
