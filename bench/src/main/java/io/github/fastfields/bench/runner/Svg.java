package io.github.fastfields.bench.runner;

import com.google.common.xml.XmlEscapers;
import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;

/** The few shapes that the chart is made of. Each takes the name of a style. */
final class Svg {
  private static final String STYLES =
      """
      .title { font-size: 18px; font-weight: bold }
      .heading { font-size: 13px; font-weight: bold }
      .note { font-size: 11px; fill: #616e7c }
      .middle { text-anchor: middle }
      .end { text-anchor: end }
      .stripe { fill: #f4f6f8 }
      .grid { stroke: #dde2e7 }
      .parity { stroke: #52606d }
      .faster { fill: #2f9e8f }
      .slower { fill: #6f9fd8 }
      .even { fill: #9aa5b1 }
      .error { stroke: #1f2933 }
      .beside { fill: #fff; stroke: #1f2933; stroke-width: 1.2 }
      """;

  private final StringBuilder body = new StringBuilder();

  void text(double x, double y, String style, String text) {
    add("<text x=\"%.1f\" y=\"%.1f\" class=\"%s\">%s</text>", x, y + 4, style, escape(text));
  }

  /** A box from {@code x1} to {@code x2}, in either order, centred on {@code y}. */
  void bar(double x1, double x2, double y, double height, String style) {
    add(
        "<rect x=\"%.1f\" y=\"%.1f\" width=\"%.1f\" height=\"%.1f\" class=\"%s\"/>",
        Math.min(x1, x2), y - height / 2, Math.max(1.5, Math.abs(x2 - x1)), height, style);
  }

  void line(double x1, double y1, double x2, double y2, String style) {
    add("<path d=\"M%.1f %.1fL%.1f %.1f\" class=\"%s\"/>", x1, y1, x2, y2, style);
  }

  void diamond(double x, double y, String style) {
    add("<path d=\"M%.1f %.1fl4 4-4 4-4-4z\" class=\"%s\"/>", x, y - 4, style);
  }

  String document(String title, int width, int height) {
    return String.format(
        Locale.ROOT,
        """
      <svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %1$d %2$d" \
      role="img" font-family="Helvetica, Arial, sans-serif" font-size="12" fill="#1f2933">
      <title>%s</title>
      <style>
      %s</style>
      <rect width="100%%" height="100%%" fill="#fff"/>
      %s</svg>
      """,
        width,
        height,
        escape(title),
        STYLES,
        body);
  }

  @FormatMethod
  private void add(String format, Object... values) {
    body.append(String.format(Locale.ROOT, format, values)).append('\n');
  }

  private static String escape(String text) {
    return XmlEscapers.xmlContentEscaper().escape(text);
  }
}
