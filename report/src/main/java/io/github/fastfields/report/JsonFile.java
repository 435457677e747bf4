package io.github.fastfields.report;

import static java.util.Objects.requireNonNullElse;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.annotations.SerializedName;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.MalformedJsonException;
import io.github.fastfields.report.text.FileErrors;
import io.github.fastfields.report.text.Words;
import java.io.EOFException;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Opens a JSON report, or says in one line why the file is none. */
final class JsonFile {
  private static final Pattern POSITION = Pattern.compile(" at line \\d+ column \\d+");
  private static final Pattern MEMBER = Pattern.compile("path \\$\\.(\\S+)");
  private static final String REMEDY = ". Use a JSON report that fastfields wrote.";
  private static final Gson GSON = new Gson();

  /** Valid JSON that this version cannot use. Its message ends in the remedy. */
  static final class Rejected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Rejected(String why) {
      super(why);
    }
  }

  private JsonFile() {}

  /**
   * Opens a report of a format that this version knows, and hands it to {@code reader}.
   *
   * @param role what errors call the file
   * @throws IOException with one line that names the file, the cause and the remedy
   */
  static <T> T read(Path file, String role, Function<StoredReport, T> reader) throws IOException {
    try (JsonReader in = new JsonReader(Files.newBufferedReader(file))) {
      in.setStrictness(Strictness.STRICT);
      JsonElement document = JsonParser.parseReader(in);
      if (!(document instanceof JsonObject report) || in.hasNext()) {
        throw new Rejected(
            (document.isJsonNull() ? "it is empty" : "it is not a JSON object") + REMEDY);
      }
      checkVersion(report.get("formatVersion"), role);
      return reader.apply(bind(report));
    } catch (IOException | JsonParseException | Rejected problem) {
      String message = "Cannot read the " + role + " '" + file + "': " + causeOf(problem);
      throw new IOException(Words.printable(message), problem);
    }
  }

  private static String causeOf(Exception problem) {
    Throwable cause =
        problem instanceof JsonParseException
            ? requireNonNullElse(problem.getCause(), problem)
            : problem;
    Matcher position = POSITION.matcher(String.valueOf(cause.getMessage()));
    String where = position.find() ? position.group() : "";
    if (cause instanceof OutOfMemoryError full) {
      throw full;
    } else if (cause instanceof Rejected) {
      return String.valueOf(cause.getMessage());
    } else if (cause instanceof CharacterCodingException) {
      return "it is not in UTF-8, but perhaps in Windows-1252 or UTF-16. Save it as UTF-8, or write it again.";
    } else if (cause instanceof EOFException) {
      return "the JSON ends too early" + where + REMEDY;
    } else if (cause instanceof IOException failed && !(cause instanceof MalformedJsonException)) {
      return FileErrors.causeOf(failed) + REMEDY;
    }
    return "it is not valid JSON" + where + REMEDY;
  }

  private static void checkVersion(@Nullable JsonElement version, String role) {
    if (version == null) {
      throw new Rejected("\"formatVersion\" is missing" + REMEDY);
    }
    if (version instanceof JsonPrimitive number
        && number.isNumber()
        && number.getAsDouble() > StoredReport.VERSION) {
      throw new Rejected(
          "its formatVersion %s is newer than %s, which this fastfields reads. Upgrade fastfields, or write the %s again."
              .formatted(version, StoredReport.VERSION, role));
    }
    if (!version.equals(new JsonPrimitive(StoredReport.VERSION))) {
      throw new Rejected("its formatVersion is " + version + REMEDY);
    }
  }

  private static StoredReport bind(JsonObject document) {
    try {
      StoredReport report = GSON.fromJson(document, StoredReport.class);
      checkRequired(report);
      return report;
    } catch (JsonParseException | NumberFormatException | ReflectiveOperationException wrongType) {
      Matcher member = MEMBER.matcher(String.valueOf(wrongType.getMessage()));
      throw new Rejected(
          (member.find() ? member.group(1) : "a member") + " has the wrong type" + REMEDY);
    }
  }

  /** Gson leaves a missing member null. */
  private static void checkRequired(@Nullable Object value) throws ReflectiveOperationException {
    if (value instanceof List<?> items) {
      for (Object item : items) {
        if (item == null) {
          throw new Rejected("an array holds null" + REMEDY);
        }
        checkRequired(item);
      }
    } else if (value instanceof Record) {
      for (Field member : value.getClass().getDeclaredFields()) {
        member.setAccessible(true);
        if (member.get(value) == null && member.isAnnotationPresent(StoredReport.Required.class)) {
          SerializedName name = member.getAnnotation(SerializedName.class);
          throw new Rejected(
              "\"" + (name == null ? member.getName() : name.value()) + "\" is missing" + REMEDY);
        }
        checkRequired(member.get(value));
      }
    }
  }
}
