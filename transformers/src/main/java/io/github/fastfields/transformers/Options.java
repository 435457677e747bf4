package io.github.fastfields.transformers;

import io.github.fastfields.transformers.model.ClassFilter;
import io.github.fastfields.transformers.model.RuleId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** Which rules run on which classes. The agent, the command line and Maven all build one. */
public record Options(Set<RuleId> rules, ClassFilter filter) {
  public static final Options DEFAULT = of(List.of(), List.of(), List.of());

  /**
   * Reads options as users type them.
   *
   * @param rules names of rules, {@code default} or {@code all}; none means the default rules
   * @throws UsageException if a rule is unknown
   */
  public static Options of(List<String> rules, List<String> includes, List<String> excludes) {
    Set<RuleId> chosen = EnumSet.noneOf(RuleId.class);
    for (String name : rules.isEmpty() ? List.of("default") : split(rules)) {
      chosen.addAll(rulesNamed(name));
    }
    if (chosen.isEmpty()) {
      throw new UsageException("no rule is named; valid rules are " + validRules());
    }
    return new Options(
        Collections.unmodifiableSet(chosen), new ClassFilter(split(includes), split(excludes)));
  }

  private static List<RuleId> rulesNamed(String name) {
    List<RuleId> named = new ArrayList<>();
    for (RuleId id : RuleId.values()) {
      if (name.equals(id.label())
          || name.equals("all")
          || (name.equals("default") && id.onByDefault())) {
        named.add(id);
      }
    }
    if (named.isEmpty()) {
      throw new UsageException("unknown rule '" + name + "'; valid rules are " + validRules());
    }
    return named;
  }

  private static String validRules() {
    StringBuilder names = new StringBuilder();
    for (RuleId id : RuleId.values()) {
      names.append(id.label()).append(", ");
    }
    return names + "default and all, joined by ':'";
  }

  /** Each value may itself be a list, joined by colons or commas. */
  private static List<String> split(List<String> values) {
    List<String> items = new ArrayList<>();
    for (String value : values) {
      for (String item : value.replace(',', ':').split(":", -1)) {
        if (!item.isBlank()) {
          items.add(item.strip());
        }
      }
    }
    return items;
  }
}
