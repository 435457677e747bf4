package io.github.fastfields.report;

import io.github.fastfields.report.model.Basis;
import io.github.fastfields.report.model.Jar;
import io.github.fastfields.report.model.State;
import io.github.fastfields.report.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToLongFunction;

/** A line for each jar, with its counts and its state. */
final class JarTable {
  private JarTable() {}

  /** The jars that have anything to show, in at most {@code height} lines. */
  static List<String> lines(List<Jar> all, int height, int maxNameWidth) {
    long notable = all.stream().filter(jar -> usesUnsafe(jar) || !jar.sites().isEmpty()).count();
    if (notable == 0) {
      return List.of(
          all.isEmpty() ? "No sites." : "No sites in " + Words.count(all.size(), "jar") + ".");
    }
    // The heading and the total take a line each, and the jars that are left out take two.
    int fitting = (int) Math.min(notable, Math.max(height - 4, 1));
    List<Jar> shown =
        all.size() <= Math.min(height - 2, fitting + 2) ? all : all.subList(0, fitting);
    int longest = shown.stream().mapToInt(jar -> jar.name().length()).max().orElse(0);
    int width = Math.min(Math.max(longest, "1,000 more jars".length()), maxNameWidth);

    List<String> lines = new ArrayList<>();
    lines.add(row(width, "Jar", "State", "rewritten", "kept", "other"));
    shown.forEach(jar -> lines.add(row(width, jar.name(), List.of(jar), jar.basis().label())));
    List<Jar> rest = all.subList(shown.size(), all.size());
    List<Jar> users = rest.stream().filter(JarTable::usesUnsafe).toList();
    List<Jar> clean = rest.subList(users.size(), rest.size());
    if (!users.isEmpty()) {
      State worst = users.get(0).state();
      long alike = users.stream().filter(jar -> jar.state() == worst).count();
      String share = alike == users.size() ? "" : " (" + Words.number(alike) + " of them)";
      lines.add(row(width, Words.count(users.size(), "more jar"), users, worst.label() + share));
    }
    if (!clean.isEmpty()) {
      lines.add(row(width, Words.count(clean.size(), "more jar"), clean, Basis.NO_UNSAFE.label()));
    }
    if (all.size() > 1) {
      lines.add(row(width, "Total", all, ""));
    }
    return lines;
  }

  static long total(List<Jar> jars, ToLongFunction<Jar> count) {
    return jars.stream().mapToLong(count).sum();
  }

  private static boolean usesUnsafe(Jar jar) {
    return jar.basis() != Basis.NO_UNSAFE;
  }

  private static String row(int width, String name, List<Jar> jars, String state) {
    return row(
        width,
        name,
        state,
        total(jars, Jar::rewritten),
        total(jars, Jar::kept),
        total(jars, Jar::otherSites));
  }

  private static String row(
      int width, String name, String state, Object rewritten, Object kept, Object other) {
    String cut = Words.shorten(name, width);
    String numbers = String.format(Locale.ROOT, " %9s %5s %5s", rewritten, kept, other);
    return (cut + " ".repeat(width - cut.length()) + numbers + "  " + state).stripTrailing();
  }
}
