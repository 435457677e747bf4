package io.github.fastfields.transformers;

import java.util.ArrayList;
import java.util.List;

/**
 * Options as the agent and the plugins take them: {@code key=value} pairs joined by commas. Every
 * front end has {@code rules}, {@code includes} and {@code excludes}, and adds keys of its own.
 *
 * @param shared what those three keys say
 * @param settings every pair, theirs too, in the order given
 */
public record OptionText(Options shared, List<Setting> settings) {
  private static final List<String> SHARED_KEYS = List.of("rules", "includes", "excludes");

  /** One pair. Neither part is blank, or has white space around it. */
  public record Setting(String key, String value) {
    /** Throws {@link UsageException} unless the value is true or false, in any case. */
    public boolean isTrue() {
      if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
        throw new UsageException(key + " must be true or false, not '" + value + "'");
      }
      return Boolean.parseBoolean(value);
    }
  }

  /**
   * Reads the text.
   *
   * @param ownKeys the front end's further keys, each with a sample value for error messages, as in
   *     {@code report=FILE}
   * @throws UsageException with one line that lists what is valid
   */
  public static OptionText parse(String text, List<String> ownKeys) {
    List<String> keys = new ArrayList<>(SHARED_KEYS);
    for (String sample : ownKeys) {
      keys.add(sample.substring(0, sample.indexOf('=')));
    }
    List<Setting> settings = new ArrayList<>();
    for (String pair : pairsIn(text, keys)) {
      int equals = pair.indexOf('=');
      String key = (equals < 0 ? pair : pair.substring(0, equals)).strip();
      String value = equals < 0 ? "" : pair.substring(equals + 1).strip();
      if (!keys.contains(key)) {
        throw misuse("unknown option '" + key + "'", ownKeys);
      } else if (value.isEmpty()) {
        throw misuse("option '" + key + "' needs a value", ownKeys);
      }
      settings.add(new Setting(key, value));
    }
    Options shared =
        Options.of(
            valuesOf("rules", settings),
            valuesOf("includes", settings),
            valuesOf("excludes", settings));
    return new OptionText(shared, List.copyOf(settings));
  }

  /**
   * A comma that no key follows is part of the value, as in {@code rules=unsafe,fence} or a path.
   */
  private static List<String> pairsIn(String text, List<String> keys) {
    List<String> pairs = new ArrayList<>();
    for (String part : text.split(",", -1)) {
      if (part.isBlank()) {
        continue;
      }
      int equals = part.indexOf('=');
      boolean startsPair =
          keys.contains(part.strip()) || (equals >= 0 && part.lastIndexOf('/', equals) < 0);
      if (startsPair || pairs.isEmpty()) {
        pairs.add(part);
      } else {
        pairs.add(pairs.remove(pairs.size() - 1) + "," + part);
      }
    }
    return pairs;
  }

  private static List<String> valuesOf(String key, List<Setting> settings) {
    List<String> values = new ArrayList<>();
    for (Setting setting : settings) {
      if (setting.key.equals(key)) {
        values.add(setting.value);
      }
    }
    return values;
  }

  private static UsageException misuse(String cause, List<String> ownKeys) {
    List<String> samples = new ArrayList<>(ownKeys);
    samples.addAll(List.of("rules=a:b", "includes=PATTERNS"));
    return new UsageException(
        cause
            + "; valid options are "
            + String.join(", ", samples)
            + " and excludes=PATTERNS, joined by commas");
  }
}
