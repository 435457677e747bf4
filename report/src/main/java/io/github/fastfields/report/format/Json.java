package io.github.fastfields.report.format;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that leaves out nulls, and builds the entries of its arrays only as it writes them:
 * the agent writes in whatever heap the application has left.
 */
final class Json {
  private final Map<String, Object> members = new LinkedHashMap<>();

  /** Adds a string, number, boolean, {@code Json}, or an iterable of these. */
  Json with(String name, @Nullable Object value) {
    if (value != null) {
      members.put(name, value);
    }
    return this;
  }

  <T> Json withEach(String name, Collection<T> items, Function<T, Object> toValue) {
    return with(name, (Iterable<Object>) () -> items.stream().map(toValue).iterator());
  }

  void writeDocument(Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setIndent("  ");
    write(this, json);
    out.write('\n');
  }

  /** Without {@code <}, so that no name can end the script element that holds it. */
  void writeInsideHtml(Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.setHtmlSafe(true);
    write(this, json);
  }

  private static void write(Object value, JsonWriter json) throws IOException {
    if (value instanceof Json object) {
      json.beginObject();
      for (Map.Entry<String, Object> member : object.members.entrySet()) {
        write(member.getValue(), json.name(member.getKey()));
      }
      json.endObject();
    } else if (value instanceof Iterable<?> items) {
      json.beginArray();
      for (Object item : items) {
        write(item, json);
      }
      json.endArray();
    } else if (value instanceof Number number) {
      json.value(number.longValue());
    } else if (value instanceof Boolean flag) {
      json.value(flag.booleanValue());
    } else {
      json.value((String) value);
    }
  }
}
