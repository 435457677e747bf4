package io.github.fastfields.report.merge;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.MalformedJsonException;
import io.github.fastfields.report.format.JsonFormat;
import io.github.fastfields.report.text.FileErrors;
import io.github.fastfields.report.text.Words;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An object in a JSON report. Asking for a member that it lacks rejects the whole file. */
public final class JsonEntry {
  private static final Pattern POSITION = Pattern.compile(" at line \\d+ column \\d+");
  private static final String REMEDY = "Use a JSON report that fastfields wrote.";

  private final JsonObject members;

  private JsonEntry(JsonObject members) {
    this.members = members;
  }

  /**
   * Opens a report of a format that this version knows, and hands it to {@code reader}.
   *
   * @param role what errors call the file
   * @throws IOException with one line that names the file and the cause
   */
  public static <T> T read(Path file, String role, Function<JsonEntry, T> reader)
      throws IOException {
    String start = "Cannot read the " + role + " '" + file + "': ";
    try (JsonReader in =
        new JsonReader(new InputStreamReader(Files.newInputStream(file), StandardCharsets.UTF_8))) {
      in.setStrictness(Strictness.STRICT);
      return reader.apply(parse(in, role));
    } catch (Rejected problem) {
      throw failure(start + problem.getMessage(), problem);
    } catch (MalformedJsonException | EOFException | JsonParseException problem) {
      if (problem.getCause() instanceof OutOfMemoryError full) {
        throw full;
      }
      Matcher position = POSITION.matcher(String.valueOf(problem.getMessage()));
      boolean cutShort =
          problem instanceof EOFException || problem.getCause() instanceof EOFException;
      String cause = cutShort ? "the JSON ends too early" : "it is not valid JSON in UTF-8";
      throw failure(
          start + cause + (position.find() ? position.group() : "") + ". " + REMEDY, problem);
    } catch (IOException problem) {
      throw failure(start + FileErrors.causeOf(problem) + ". " + REMEDY, problem);
    }
  }

  private static IOException failure(String message, Exception problem) {
    return new IOException(Words.printable(message), problem);
  }

  private static JsonEntry parse(JsonReader in, String role) throws IOException {
    JsonElement document = JsonParser.parseReader(in);
    if (!(document instanceof JsonObject object) || in.hasNext()) {
      throw notAReport(document.isJsonNull() ? "it is empty" : "it is not a JSON object");
    }
    JsonEntry report = new JsonEntry(object);
    JsonPrimitive version = report.value("formatVersion");
    if (version.isNumber() && version.getAsDouble() > JsonFormat.VERSION) {
      throw new Rejected(
          "its formatVersion %s is newer than %s, which this fastfields reads. Upgrade fastfields, or write the %s again."
              .formatted(version, JsonFormat.VERSION, role));
    }
    if (!version.equals(new JsonPrimitive(JsonFormat.VERSION))) {
      throw notAReport("its formatVersion is " + version);
    }
    if (!report.has("sites")) {
      throw notAReport("\"sites\" is missing");
    }
    return report;
  }

  boolean has(String name) {
    return members.has(name);
  }

  public String text(String name) {
    return value(name).getAsString();
  }

  @Nullable String textOrNull(String name) {
    return has(name) ? text(name) : null;
  }

  public boolean flag(String name) {
    return value(name).getAsBoolean();
  }

  public long number(String name) {
    try {
      return value(name).getAsLong();
    } catch (NumberFormatException notANumber) {
      throw notAReport("\"" + name + "\" is not a number");
    }
  }

  /** The constant whose label the member holds. */
  <T> T oneOf(String name, T[] constants, Function<T, String> label) {
    String text = text(name);
    for (T constant : constants) {
      if (label.apply(constant).equals(text)) {
        return constant;
      }
    }
    throw new Rejected("its " + name + " \"" + text + "\" is not known. Upgrade fastfields.");
  }

  public @Nullable JsonEntry entry(String name) {
    return members.get(name) instanceof JsonObject object ? new JsonEntry(object) : null;
  }

  /** Empty if the member is missing. */
  public List<JsonEntry> entries(String name) {
    return items(name, JsonElement::isJsonObject, "objects")
        .map(item -> new JsonEntry(item.getAsJsonObject()))
        .toList();
  }

  /** Empty if the member is missing. */
  List<String> texts(String name) {
    return items(name, JsonElement::isJsonPrimitive, "strings")
        .map(JsonElement::getAsString)
        .toList();
  }

  private Stream<JsonElement> items(String name, Predicate<JsonElement> expected, String what) {
    if (!has(name)) {
      return Stream.empty();
    }
    if (members.get(name) instanceof JsonArray array
        && array.asList().stream().allMatch(expected)) {
      return array.asList().stream();
    }
    throw notAReport("\"" + name + "\" is not an array of " + what);
  }

  private JsonPrimitive value(String name) {
    if (members.get(name) instanceof JsonPrimitive value) {
      return value;
    }
    throw notAReport("a value for \"" + name + "\" is missing");
  }

  private static Rejected notAReport(String why) {
    return new Rejected(why + ". " + REMEDY);
  }

  /** Valid JSON that is no report. */
  private static final class Rejected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Rejected(String why) {
      super(why);
    }
  }
}
