package io.github.fastfields.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.MalformedJsonException;
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.format.JsonFormat;
import io.github.fastfields.report.text.FileErrors;
import io.github.fastfields.report.text.Words;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The findings of an earlier JSON report. They match by class, method and operation, and by number,
 * so a second call beside an accepted one is new. Lines and jars play no part.
 */
final class Baseline {
  /** Compilers number anonymous classes, lambdas and accessors by their position in the source. */
  private static final Pattern NUMBERING = Pattern.compile("(?<=[$-])\\d+");

  private static final Pattern POSITION = Pattern.compile(" at line \\d+ column \\d+");
  private static final String REMEDY = "Use a JSON report that fastfields wrote.";

  private record FindingKey(String className, String method, String what) {
    static FindingKey of(String className, String method, String what) {
      return new FindingKey(unnumbered(className), unnumbered(method), what);
    }

    static FindingKey of(Finding finding) {
      String what = finding.operation().isEmpty() ? finding.reason().code() : finding.operation();
      return of(finding.className(), finding.method(), what);
    }

    private static String unnumbered(String name) {
      return NUMBERING.matcher(name).replaceAll("");
    }
  }

  /** The lines on which each accepted finding was. */
  private final Map<FindingKey, List<Integer>> accepted = new HashMap<>();

  private Baseline() {}

  static Baseline read(Path file) throws IOException {
    try (JsonReader in = new JsonReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
      in.setStrictness(Strictness.STRICT);
      Baseline baseline = new Baseline();
      baseline.readReport(in);
      return baseline;
    } catch (Rejected problem) {
      throw cannotRead(file, String.valueOf(problem.getMessage()), problem);
    } catch (MalformedJsonException | EOFException | JsonParseException problem) {
      Matcher position = POSITION.matcher(String.valueOf(problem.getMessage()));
      boolean cutShort =
          problem instanceof EOFException || problem.getCause() instanceof EOFException;
      String cause = cutShort ? "the JSON ends too early" : "it is not valid JSON in UTF-8";
      throw cannotRead(
          file, cause + (position.find() ? position.group() : "") + ". " + REMEDY, problem);
    } catch (IOException problem) {
      throw cannotRead(file, FileErrors.causeOf(problem) + ". " + REMEDY, problem);
    }
  }

  /** Of several findings that look alike, those on an accepted line are taken for the old ones. */
  List<Finding> newAmong(List<Finding> findings) {
    List<Finding> moved = new ArrayList<>();
    for (Finding finding : findings) {
      if (!lines(FindingKey.of(finding)).remove(Integer.valueOf(finding.line()))) {
        moved.add(finding);
      }
    }
    List<Finding> added = new ArrayList<>();
    for (Finding finding : moved) {
      List<Integer> lines = lines(FindingKey.of(finding));
      if (lines.isEmpty()) {
        added.add(finding);
      } else {
        lines.remove(lines.size() - 1);
      }
    }
    return added;
  }

  private void readReport(JsonReader in) throws IOException {
    JsonElement document = JsonParser.parseReader(in);
    if (!(document instanceof JsonObject report) || in.hasNext()) {
      throw Rejected.notAReport(document.isJsonNull() ? "it is empty" : "it is not a JSON object");
    }
    JsonPrimitive version = primitive(report, "formatVersion");
    if (version.isNumber() && version.getAsDouble() > JsonFormat.VERSION) {
      throw new Rejected(
          "its formatVersion "
              + version
              + " is newer than "
              + JsonFormat.VERSION
              + ", which this fastfields reads. Upgrade fastfields, or write the baseline again.");
    }
    if (!version.equals(new JsonPrimitive(JsonFormat.VERSION))) {
      throw Rejected.notAReport("its formatVersion is " + version);
    }
    if (!report.has("sites")) {
      throw Rejected.notAReport("\"sites\" is missing");
    }
    for (JsonObject site : entries(report, "sites")) {
      if (!primitive(site, "survivesDeny").getAsBoolean()) {
        acceptCall(site);
      }
    }
    for (JsonObject notice : entries(report, "notices")) {
      lines(FindingKey.of(text(notice, "class"), "", text(notice, "reasonCode"))).add(0);
    }
    for (JsonObject failure : entries(report, "failures")) {
      lines(FindingKey.of(text(failure, "class"), "", Finding.UNREADABLE)).add(0);
    }
    if (report.get("run") instanceof JsonObject run) {
      entries(run, "netCalls").forEach(this::acceptCall);
    }
  }

  private void acceptCall(JsonObject call) {
    JsonPrimitive line = primitive(call, "line");
    lines(FindingKey.of(text(call, "class"), text(call, "method"), text(call, "operation")))
        .add(line.isNumber() ? line.getAsInt() : 0);
  }

  private List<Integer> lines(FindingKey key) {
    return accepted.computeIfAbsent(key, unused -> new ArrayList<>());
  }

  private static List<JsonObject> entries(JsonObject parent, String name) {
    JsonElement array = parent.get(name);
    if (array == null) {
      return List.of();
    }
    if (!array.isJsonArray()
        || !array.getAsJsonArray().asList().stream().allMatch(JsonElement::isJsonObject)) {
      throw Rejected.notAReport("\"" + name + "\" is not an array of objects");
    }
    return array.getAsJsonArray().asList().stream().map(JsonElement::getAsJsonObject).toList();
  }

  private static String text(JsonObject entry, String name) {
    return primitive(entry, name).getAsString();
  }

  private static JsonPrimitive primitive(JsonObject entry, String name) {
    if (entry.get(name) instanceof JsonPrimitive value) {
      return value;
    }
    throw Rejected.notAReport("a value for \"" + name + "\" is missing");
  }

  private static IOException cannotRead(Path file, String why, Exception problem) {
    return new IOException(
        Words.printable("Cannot read the baseline '" + file + "': " + why), problem);
  }

  /** Valid JSON that is no baseline. */
  private static final class Rejected extends RuntimeException {
    private static final long serialVersionUID = 1;

    Rejected(String why) {
      super(why);
    }

    static Rejected notAReport(String why) {
      return new Rejected(why + ". " + REMEDY);
    }
  }
}
