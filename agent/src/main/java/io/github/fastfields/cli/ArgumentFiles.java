package io.github.fastfields.cli;

import java.io.File;
import java.io.IOException;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads an {@code @file} that starts with a byte order mark, as Windows tools write it. Picocli
 * reads all others, and would take the mark for part of the first argument.
 */
final class ArgumentFiles {
  private static final String MARK = "\ufeff";
  private static final List<Charset> CHARSETS =
      List.of(StandardCharsets.UTF_8, StandardCharsets.UTF_16LE, StandardCharsets.UTF_16BE);

  private ArgumentFiles() {}

  static String[] expand(String... arguments) throws IOException {
    List<String> all = new ArrayList<>();
    for (String argument : arguments) {
      String text = argument.startsWith("@") ? markedText(new File(argument.substring(1))) : null;
      all.addAll(text == null ? List.of(argument) : words(text));
    }
    return all.toArray(String[]::new);
  }

  private static @Nullable String markedText(File file) throws IOException {
    if (file.isFile() && file.canRead()) {
      byte[] bytes = Files.readAllBytes(file.toPath());
      for (Charset charset : CHARSETS) {
        String text = new String(bytes, charset);
        if (text.startsWith(MARK)) {
          return text.substring(MARK.length());
        }
      }
    }
    return null;
  }

  /** With picocli's own syntax: quotes, and comments from {@code #}. */
  private static List<String> words(String text) throws IOException {
    StreamTokenizer tokens = new StreamTokenizer(new StringReader(text));
    tokens.resetSyntax();
    tokens.wordChars(' ' + 1, 0xFF);
    tokens.whitespaceChars(0, ' ');
    tokens.quoteChar('"');
    tokens.quoteChar('\'');
    tokens.commentChar('#');
    List<String> words = new ArrayList<>();
    while (tokens.nextToken() != StreamTokenizer.TT_EOF) {
      words.add(tokens.sval);
    }
    return words;
  }
}
