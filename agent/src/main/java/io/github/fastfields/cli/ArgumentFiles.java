package io.github.fastfields.cli;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import io.github.fastfields.report.text.FileErrors;
import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BOMInputStream;

/**
 * Puts the words of each {@code @file} in its place. Picocli would end {@code c#/app.jar} at the
 * {@code #}, and take the apostrophe of {@code o'brien/app.jar} for a quote.
 */
final class ArgumentFiles {
  private static final int DEPTH_LIMIT = 16;

  /** A comment starts only where a word could, and a single quote there or after {@code =}. */
  private static final Pattern PART =
      Pattern.compile(
          "(?<gap>\\s+|(?<!\\S)#.*)"
              + "|(?<quote>\"|(?<![^\\s=])')(?<quoted>(?:\\\\.|(?!\\k<quote>).)*+)(?<end>\\k<quote>)?"
              + "|\\S");

  private ArgumentFiles() {}

  static String[] expand(String... arguments) throws IOException {
    return expand(List.of(arguments), 0).toArray(String[]::new);
  }

  private static List<String> expand(List<String> arguments, int depth) throws IOException {
    List<String> all = new ArrayList<>();
    for (String argument : arguments) {
      if (argument.startsWith("@@")) {
        all.add(argument.substring(1));
      } else if (!argument.startsWith("@") || argument.equals("@") || isPathItself(argument)) {
        all.add(argument);
      } else if (depth == DEPTH_LIMIT) {
        throw new UsageException(argument + " names itself; remove that line");
      } else {
        all.addAll(expand(words(argument, read(argument)), depth + 1));
      }
    }
    return all;
  }

  /** As in {@code @scope/app.jar}. */
  private static boolean isPathItself(String argument) {
    return !Files.exists(Path.of(argument.substring(1))) && Files.exists(Path.of(argument));
  }

  private static String read(String argument) throws IOException {
    try (BOMInputStream in =
        BOMInputStream.builder()
            .setInputStream(Files.newInputStream(TypedPaths.one(argument.substring(1))))
            .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE)
            .get()) {
      Charset charset =
          Charset.forName(Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8"));
      return charset.newDecoder().decode(ByteBuffer.wrap(in.readAllBytes())).toString();
    } catch (CharacterCodingException other) {
      throw new IOException(argument + ": it is not in UTF-8; save it in that encoding", other);
    } catch (IOException problem) {
      throw new IOException(
          argument + ": cannot be read (" + FileErrors.causeOf(problem) + "); check the path",
          problem);
    }
  }

  private static List<String> words(String file, String text) {
    List<String> words = new ArrayList<>();
    StringBuilder word = null;
    for (Matcher part = PART.matcher(text + "\n"); part.find(); ) {
      if (part.group("gap") != null) {
        if (word != null) {
          words.add(word.toString());
        }
        word = null;
      } else if (part.group("quote") != null && part.group("end") == null) {
        throw new UsageException(
            "%s: the quote in %s is never closed; close it, and within quotes write \\\\ for a backslash"
                .formatted(file, part.group()));
      } else {
        String quoted = part.group("quoted");
        word = word == null ? new StringBuilder() : word;
        word.append(quoted == null ? part.group() : quoted.replaceAll("\\\\([\\\\\"'])", "$1"));
      }
    }
    return words;
  }
}
