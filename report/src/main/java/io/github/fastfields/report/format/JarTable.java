package io.github.fastfields.report.format;

import static io.github.fastfields.transformers.model.Outcome.DIRECT;
import static io.github.fastfields.transformers.model.Outcome.KEPT;
import static io.github.fastfields.transformers.model.Outcome.LINKED;

import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.Jar;
import io.github.fastfields.report.assess.Standing;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A line for each jar, with its counts and its verdict. */
final class JarTable {
  private JarTable() {}

  /** The jars that have anything to show, in at most {@code height} lines. */
  static List<String> lines(Assessment report, int height, int maxNameWidth) {
    List<Jar> all = report.jarsByUrgency();
    List<Jar> notable =
        all.stream()
            .filter(jar -> jar.standing() != Standing.NO_UNSAFE || !jar.sites().isEmpty())
            .toList();
    if (notable.isEmpty()) {
      return List.of(all.isEmpty() ? "No sites." : "No sites in " + jars(all.size()) + ".");
    }
    // The heading and the total take a line each, and the jars that are left out take two.
    int room = Math.min(notable.size(), Math.max(height - 4, 1));
    List<Jar> shown = all.size() <= Math.min(height - 2, room + 2) ? all : all.subList(0, room);
    int longest = shown.stream().mapToInt(jar -> jar.name().length()).max().orElse(0);
    int width = Math.min(Math.max(longest, "1,000 more jars".length()), maxNameWidth);
    List<String> lines = new ArrayList<>();
    lines.add(row(width, "Jar", List.of("direct", "linked", "kept", "other"), "Verdict"));
    for (Jar jar : shown) {
      lines.add(row(width, jar.name(), counts(List.of(jar)), jar.standing().label));
    }
    List<Jar> rest = all.subList(shown.size(), all.size());
    List<Jar> users = rest.stream().filter(jar -> jar.standing() != Standing.NO_UNSAFE).toList();
    List<Jar> clean = rest.subList(users.size(), rest.size());
    if (!users.isEmpty()) {
      Standing worst = users.get(0).standing();
      long alike = users.stream().filter(jar -> jar.standing() == worst).count();
      lines.add(row(width, more(users), counts(users), share(alike, users.size(), worst)));
    }
    if (!clean.isEmpty()) {
      lines.add(row(width, more(clean), counts(clean), Standing.NO_UNSAFE.label));
    }
    if (all.size() > 1) {
      lines.add(row(width, "Total", counts(all), ""));
    }
    return lines;
  }

  private static String share(long alike, int of, Standing standing) {
    String label =
        standing == Standing.IN_THE_WAY ? standing.label : standing.code().replace('-', ' ');
    return alike == of ? standing.label : Words.number(alike) + " " + label;
  }

  private static String more(List<Jar> jars) {
    return Words.count(jars.size(), "more jar");
  }

  private static String jars(int number) {
    return Words.count(number, "jar");
  }

  private static List<String> counts(List<Jar> jars) {
    long others = jars.stream().mapToLong(Jar::otherSites).sum();
    return Stream.of(total(jars, DIRECT), total(jars, LINKED), total(jars, KEPT), others)
        .map(String::valueOf)
        .toList();
  }

  static long total(List<Jar> jars, Outcome outcome) {
    return jars.stream().mapToLong(jar -> jar.unsafeSites(outcome)).sum();
  }

  private static String row(int width, String name, List<String> counts, String verdict) {
    String cut = Words.shorten(name, width);
    String numbers = String.format(Locale.ROOT, " %6s %6s %5s %5s", counts.toArray());
    return (cut + " ".repeat(width - cut.length()) + numbers + "  " + verdict).stripTrailing();
  }
}
