package io.github.fastfields.agent.host;

import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.ClassFilter;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The value of {@code permit=}: which classes may take the last resort, for which causes. */
public final class Permits {
  /**
   * One of {@code cause}, {@code pattern} and {@code cause@pattern}.
   *
   * @param cause null for every cause
   * @param pattern null for every class
   */
  public record Grant(String text, @Nullable Cause cause, @Nullable String pattern) {
    /** With a null class, whether it covers every class. */
    public boolean covers(Cause actual, @Nullable String className) {
      if (cause != null && cause != actual) {
        return false;
      }
      return pattern == null
          || pattern.equals("*")
          || (className != null && new ClassFilter(List.of(pattern), List.of()).accepts(className));
    }
  }

  /** By their text, since an agent that is listed or installed again repeats them. */
  private final Map<String, Grant> entries = new LinkedHashMap<>();

  /**
   * Adds entries that are joined by colons or commas.
   *
   * @throws UsageException with one line that lists what is valid
   */
  void add(String list) {
    for (String item : list.replace(',', ':').split(":", -1)) {
      if (!item.isBlank()) {
        entries.put(item.strip(), parse(item.strip()));
      }
    }
  }

  private static Grant parse(String text) {
    int at = text.indexOf('@');
    if (at < 0) {
      return namesClasses(text)
          ? new Grant(text, null, text)
          : new Grant(text, causeNamed(text), null);
    }
    String pattern = text.substring(at + 1).strip();
    if (pattern.isEmpty() || pattern.indexOf('@') >= 0) {
      throw new UsageException(
          "permit entry '" + text + "' needs one class pattern after @" + valid());
    }
    return new Grant(text, causeNamed(text.substring(0, at).strip()), pattern);
  }

  /** A mistyped cause must not pass for a class, so one without a package must look like one. */
  private static boolean namesClasses(String text) {
    return text.matches(".*[.*?/].*|[A-Z](?=.*[a-z])[^-]*");
  }

  private static Cause causeNamed(String code) {
    for (Cause cause : Cause.values()) {
      if (cause.code().equals(code)) {
        return cause;
      }
    }
    throw new UsageException("unknown cause '" + code + "' in permit=" + valid());
  }

  static String valid() {
    List<String> codes = new ArrayList<>();
    for (Cause cause : Cause.values()) {
      codes.add(cause.code());
    }
    return "; permit= takes causes, class patterns such as com.example.* and pairs CAUSE@PATTERN,"
        + " joined by ':', and the causes are "
        + String.join(", ", codes);
  }

  public boolean cover(Cause cause, @Nullable String className) {
    for (Grant entry : entries.values()) {
      if (entry.covers(cause, className)) {
        return true;
      }
    }
    return false;
  }

  public List<Grant> entries() {
    return List.copyOf(entries.values());
  }

  public boolean sameAs(Permits other) {
    return entries.keySet().equals(other.entries.keySet());
  }

  /** The entry that would cover a nested class, had a shell not cut its name at the dollar sign. */
  @Nullable Grant cutShortOf(Cause cause, String className) {
    for (Grant entry : entries.values()) {
      if (entry.pattern() != null
          && className.startsWith(entry.pattern() + "$")
          && entry.covers(cause, entry.pattern())) {
        return entry;
      }
    }
    return null;
  }
}
