package io.github.fastfields.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The kinds of report file. */
enum Format {
  TEXT,
  JSON,
  HTML,
  SARIF;

  static final String EXTENSIONS = ".html, .json, .sarif or .txt";

  static Format of(Path file) {
    String name = String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
    if (name.endsWith(".sarif.json")) {
      return SARIF;
    }
    return switch (name.substring(Math.max(name.lastIndexOf('.'), 0))) {
      case ".txt" -> TEXT;
      case ".json" -> JSON;
      case ".html", ".htm" -> HTML;
      case ".sarif" -> SARIF;
      default ->
          throw new UsageException(
              Words.printable("The name of the report '" + file + "' must end in ")
                  + EXTENSIONS
                  + ".");
    };
  }

  /**
   * Whether a file that starts so is a report of this or an earlier release. It uses no regular
   * expression, which would link lambdas as an application starts.
   */
  static boolean startsAReport(String head) {
    String firstLine = head.substring(0, head.indexOf('\n') + 1);
    return (head.contains("\"formatVersion\"") && head.contains("\"verdict\""))
        || (head.contains("sarif-schema") && head.contains("\"fastfields\""))
        || head.contains("<title>" + TextFormat.TITLE + "</title>")
        || firstLine.strip().equals(TextFormat.TITLE)
        // Earlier text reports start with their headline.
        || firstLine.contains("Runs with the agent, under deny too")
        || firstLine.startsWith("Runs under deny without fastfields")
        || (firstLine.startsWith("No verdict: ") && firstLine.contains("not fully read"));
  }

  static String resource(String name) throws IOException {
    try (InputStream in = requireNonNull(Format.class.getResourceAsStream(name), name)) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  void write(Assessment assessment, List<Path> sourceRoots, Writer out) throws IOException {
    switch (this) {
      case TEXT -> TextFormat.write(assessment, out);
      case JSON -> JsonFormat.write(assessment, out);
      case HTML -> HtmlFormat.write(assessment, out);
      case SARIF -> SarifFormat.write(assessment, sourceRoots, out);
    }
  }
}
