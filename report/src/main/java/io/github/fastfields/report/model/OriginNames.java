package io.github.fastfields.report.model;

import java.util.regex.Pattern;

/** Shortens an origin, which is the path or URL of a jar or folder. */
public final class OriginNames {
  private static final Pattern TRAILER = Pattern.compile("[!/\\\\]+$");

  private OriginNames() {}

  public static String fileName(String origin) {
    return tail(origin, 1);
  }

  /** The last {@code parts} names of a path or URL. */
  public static String tail(String origin, int parts) {
    String path = TRAILER.matcher(origin).replaceFirst("");
    int cut = path.length();
    for (int i = 0; i < parts && cut >= 0; i++) {
      cut = Math.max(path.lastIndexOf('/', cut - 1), path.lastIndexOf('\\', cut - 1));
    }
    return cut < 0 ? origin : path.substring(cut + 1);
  }
}
