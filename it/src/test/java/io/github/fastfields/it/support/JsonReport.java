package io.github.fastfields.it.support;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A JSON report, read as a user's tool would read it. Each entry is a map of its values as text.
 */
public record JsonReport(JsonObject json) {
  public static JsonReport read(Path file) throws IOException {
    return new JsonReport(JsonParser.parseString(Files.readString(file)).getAsJsonObject());
  }

  public List<Map<String, String>> sites() {
    return entries(json, "sites");
  }

  /** The outcomes of a rule's sites in the classes whose names start with {@code prefix}. */
  public List<String> outcomes(String rule, String prefix) {
    return sites().stream()
        .filter(site -> site.get("rule").equals(rule) && site.get("class").startsWith(prefix))
        .map(site -> site.get("outcome"))
        .toList();
  }

  public List<Map<String, String>> failures() {
    return entries(json, "failures");
  }

  public JsonObject run() {
    return json.getAsJsonObject("run");
  }

  public List<Map<String, String>> lastResorts() {
    return entries(run(), "lastResorts");
  }

  public List<Map<String, String>> netCalls() {
    return entries(run(), "netCalls");
  }

  private static List<Map<String, String>> entries(JsonObject parent, String name) {
    return parent.getAsJsonArray(name).asList().stream()
        .map(entry -> asText(entry.getAsJsonObject()))
        .toList();
  }

  private static Map<String, String> asText(JsonObject entry) {
    Map<String, String> text = new TreeMap<>();
    entry
        .asMap()
        .forEach(
            (key, value) ->
                text.put(key, value.isJsonPrimitive() ? value.getAsString() : value.toString()));
    return text;
  }
}
