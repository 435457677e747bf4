package io.github.fastfields.report;

import static io.github.fastfields.transformers.Outcome.DIRECT;
import static io.github.fastfields.transformers.Outcome.KEPT;
import static io.github.fastfields.transformers.Outcome.LINKED;

import io.github.fastfields.transformers.Outcome;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A report cut down to one screen, or to one paragraph. */
final class Summary {
  static final int WIDTH = 80;

  /** Of a terminal's 24 lines, two are left for the path of the report and the prompt. */
  private static final int HEIGHT = 22;

  private static final int NAME_WIDTH = 33;
  private static final int FINDINGS_SHOWN = 2;

  private Summary() {}

  static String screen(Assessment report) {
    Advice advice = Advice.on(report);
    List<String> below = new ArrayList<>(findings(report));
    below.addAll(nextStep(advice));
    List<String> lines = new ArrayList<>(List.of(advice.headline(), ""));
    lines.addAll(table(report, HEIGHT - lines.size() - below.size(), NAME_WIDTH));
    lines.addAll(below);
    return Words.joinLines(lines);
  }

  static String paragraph(Assessment report) {
    StringBuilder text = new StringBuilder(totals(report));
    Run run = report.run;
    if (run != null) {
      text.append(" The last resort served ")
          .append(Words.count(sum(run.lastResorts().stream().map(Run.LastResort::count)), "call"))
          .append(", and the safety net saw ")
          .append(Words.count(sum(run.netCalls().stream().map(Run.NetCall::count)), "call"))
          .append('.');
    }
    if (!report.failures.isEmpty()) {
      text.append(' ').append(Words.count(report.failures.size(), "class")).append(" failed.");
    }
    text.append(' ').append(Advice.on(report).headline());
    if (run != null && !run.nativeAccessEnabled() && !report.flags().isEmpty()) {
      text.append(" Add ").append(String.join(" ", report.flags()));
      text.append(" to move native memory to supported API without a warning.");
    }
    return text.toString();
  }

  private static long sum(Stream<Long> counts) {
    return counts.reduce(0L, Long::sum);
  }

  static String totals(Assessment report) {
    long direct = total(report.jars, DIRECT);
    long linked = total(report.jars, LINKED);
    long kept = total(report.jars, KEPT);
    long others = report.sites.size() - direct - linked - kept;
    return String.format(
        Locale.ROOT,
        "%s: %,d direct, %,d linked, %,d kept%s.",
        Words.count(direct + linked + kept, "Unsafe site"),
        direct,
        linked,
        kept,
        others == 0 ? "" : "; " + Words.count(others, "site") + " of other rules");
  }

  static List<String> nextStep(Advice advice) {
    List<String> lines = new ArrayList<>(List.of(""));
    lines.addAll(Words.wrap("Next: " + advice.next(), "", WIDTH));
    List<String> command = Words.wrap(advice.command(), "  ", WIDTH - 2);
    for (int i = 0; i < command.size(); i++) {
      lines.add(command.get(i) + (i < command.size() - 1 ? " \\" : ""));
    }
    if (advice.caveat() != null) {
      lines.add(advice.caveat());
    }
    return lines;
  }

  /** The jars that have anything to show, in at most {@code height} lines. */
  static List<String> table(Assessment report, int height, int maxNameWidth) {
    List<Jar> all = report.jarsByUrgency();
    List<Jar> notable =
        all.stream()
            .filter(jar -> jar.verdict() != Verdict.NO_UNSAFE || !jar.sites().isEmpty())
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
      lines.add(row(width, jar.name(), counts(List.of(jar)), jar.verdict().label));
    }
    List<Jar> rest = all.subList(shown.size(), all.size());
    List<Jar> users = rest.stream().filter(jar -> jar.verdict() != Verdict.NO_UNSAFE).toList();
    List<Jar> clean = rest.subList(users.size(), rest.size());
    if (!users.isEmpty()) {
      Verdict worst = users.get(0).verdict();
      long alike = users.stream().filter(jar -> jar.verdict() == worst).count();
      lines.add(row(width, more(users), counts(users), share(alike, users.size(), worst)));
    }
    if (!clean.isEmpty()) {
      lines.add(row(width, more(clean), counts(clean), Verdict.NO_UNSAFE.label));
    }
    if (all.size() > 1) {
      lines.add(row(width, "Total", counts(all), ""));
    }
    return lines;
  }

  private static String share(long alike, int of, Verdict verdict) {
    String label =
        switch (verdict) {
          case NEEDS_DEFAULT_MODE -> "not ready";
          case READY_WITH_FLAGS -> "with flags";
          default -> verdict.label;
        };
    return alike == of ? verdict.label : Words.number(alike) + " " + label;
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

  private static long total(List<Jar> jars, Outcome outcome) {
    return jars.stream().mapToLong(jar -> jar.unsafeSites(outcome)).sum();
  }

  private static String row(int width, String name, List<String> counts, String verdict) {
    String cut = Words.shorten(name, width);
    String numbers = String.format(Locale.ROOT, " %6s %6s %5s %5s", counts.toArray());
    return (cut + " ".repeat(width - cut.length()) + numbers + "  " + verdict).stripTrailing();
  }

  private static List<String> findings(Assessment report) {
    List<Finding> all = report.findings();
    if (all.isEmpty()) {
      return List.of();
    }
    // The first of each jar in the table's order says more than many from one jar.
    List<Finding> shown =
        Stream.concat(
                report.jarsByUrgency().stream().flatMap(jar -> jar.findings().stream().limit(1)),
                all.stream())
            .distinct()
            .limit(FINDINGS_SHOWN)
            .toList();
    String part =
        " ("
            + shown.size()
            + " of "
            + Words.number(all.size())
            + "; a report file lists all, with remedies)";
    List<String> lines = new ArrayList<>();
    lines.add("");
    lines.add("In the way" + (shown.size() < all.size() ? part : "") + ":");
    for (Finding finding : shown) {
      lines.add("  " + Words.endOf(finding.describe(), WIDTH - 2));
      List<String> why = Words.wrap(finding.reason().text(), "    ", WIDTH - 4);
      lines.add(why.get(0) + (why.size() > 1 ? " ..." : ""));
    }
    return lines;
  }
}
