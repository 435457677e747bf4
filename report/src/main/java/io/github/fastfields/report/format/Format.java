package io.github.fastfields.report.format;

import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** The kinds of report file. */
public enum Format {
  TEXT,
  JSON,
  HTML,
  SARIF;

  static final String EXTENSIONS = ".html, .json, .sarif or .txt";

  public static Format of(Path file) {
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

  public void write(Assessment assessment, List<Path> sourceRoots, Writer out) throws IOException {
    switch (this) {
      case TEXT -> TextFormat.write(assessment, out);
      case JSON -> JsonFormat.write(assessment, out);
      case HTML -> HtmlFormat.write(assessment, out);
      case SARIF -> SarifFormat.write(assessment, sourceRoots, out);
    }
  }
}
