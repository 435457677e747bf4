package io.github.fastfields.bytebuddy;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.Target;
import java.util.ArrayList;
import java.util.List;

/** The plugin's one argument: {@code key=value} pairs joined by commas, as the agent takes them. */
record PluginOptions(Options options, Target target) {
  private static final List<String> KEYS = List.of("rules", "includes", "excludes", "runtime");

  static PluginOptions parse(String text) {
    List<String> rules = new ArrayList<>();
    List<String> includes = new ArrayList<>();
    List<String> excludes = new ArrayList<>();
    Target target = Target.SELF_CONTAINED;
    for (String pair : Options.pairsIn(text, KEYS)) {
      int equals = pair.indexOf('=');
      String value = pair.substring(equals + 1).strip();
      switch (pair.substring(0, Math.max(equals, 0)).strip()) {
        case "rules" -> rules.add(value);
        case "includes" -> includes.add(value);
        case "excludes" -> excludes.add(value);
        case "runtime" ->
            target =
                switch (value) {
                  case "true" -> Target.WITH_RUNTIME;
                  case "false" -> Target.SELF_CONTAINED;
                  default -> throw unknown(pair);
                };
        default -> throw unknown(pair);
      }
    }
    return new PluginOptions(Options.of(rules, includes, excludes), target);
  }

  private static UsageException unknown(String pair) {
    return new UsageException(
        "unknown fastfields option '"
            + pair.strip()
            + "'; valid options are rules=, includes= and excludes=, whose values are joined by"
            + " ':', and runtime=true");
  }
}
