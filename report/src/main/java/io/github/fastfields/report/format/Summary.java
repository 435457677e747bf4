package io.github.fastfields.report.format;

import static io.github.fastfields.transformers.model.Outcome.DIRECT;
import static io.github.fastfields.transformers.model.Outcome.KEPT;
import static io.github.fastfields.transformers.model.Outcome.LINKED;

import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.Conclusion;
import io.github.fastfields.report.assess.Jar;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.text.Shell;
import io.github.fastfields.report.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** A report cut down to one screen, or to one paragraph. */
public final class Summary {
  private static final int WIDTH = 80;

  /** Of a terminal's 24 lines, two are left for the path of the report and the prompt. */
  private static final int HEIGHT = 22;

  /** The lines left to a caller that prints a next step of its own. */
  private static final int OWN_NEXT_STEP = 5;

  private static final int NAME_WIDTH = 33;
  private static final int MOST_ACTIONS = 4;

  private Summary() {}

  public static String screen(Assessment report) {
    return screen(report, nextStep(Conclusion.on(report)));
  }

  public static String withoutNextStep(Assessment report) {
    return screen(report, List.of());
  }

  private static String screen(Assessment report, List<String> next) {
    List<String> lines = answers(Conclusion.on(report));
    int room = HEIGHT - lines.size() - (next.isEmpty() ? OWN_NEXT_STEP : next.size());
    // The table comes first; jars in the way after the first get what it leaves.
    List<String> table = JarTable.lines(report, room - actions(report, 1).size(), NAME_WIDTH);
    int shown = MOST_ACTIONS;
    while (shown > 0 && table.size() + actions(report, shown).size() > room) {
      shown--;
    }
    lines.addAll(table);
    lines.addAll(actions(report, shown));
    lines.addAll(next);
    return Words.joinLines(lines);
  }

  /** The headline and the other ways to run, and an empty line. */
  static List<String> answers(Conclusion conclusion) {
    List<String> lines = new ArrayList<>(Words.wrap(conclusion.headline(), "", WIDTH));
    conclusion.otherWays().forEach(way -> lines.addAll(Words.wrap(way, "", WIDTH)));
    lines.add("");
    return lines;
  }

  public static String paragraph(Assessment report) {
    StringBuilder text = new StringBuilder(totals(report));
    Run run = report.run;
    if (run != null) {
      text.append(" The last resort served ")
          .append(
              Words.count(
                  sum(
                      run.lastResorts().stream()
                          .filter(use -> !use.refused())
                          .map(Run.LastResort::count)),
                  "call"));
      if (run.safetyNet() || run.isDenied()) {
        text.append(", and ")
            .append(Words.count(sum(run.netCalls().stream().map(Run.NetCall::count)), "call"))
            .append(" had no rewritten site");
      }
      text.append('.');
    }
    if (!report.failures.isEmpty()) {
      text.append(' ').append(Words.count(report.failures.size(), "class")).append(" failed.");
    }
    Conclusion conclusion = Conclusion.on(report);
    if (run != null) {
      text.append(' ').append(conclusion.caveat());
      if (!run.nativeAccessEnabled() && !report.flags().isEmpty()) {
        text.append(" Add ").append(String.join(" ", report.flags()));
        text.append(" to move native memory to supported API without a warning.");
      }
    }
    text.append(' ').append(conclusion.headline());
    String permit = report.permit();
    if (permit != null && !conclusion.headline().contains(Shell.quoted(permit))) {
      text.append(" The narrowest is ").append(Shell.quoted(permit));
    }
    return text.toString();
  }

  private static long sum(Stream<Long> counts) {
    return counts.reduce(0L, Long::sum);
  }

  static String totals(Assessment report) {
    long direct = JarTable.total(report.jars, DIRECT);
    long linked = JarTable.total(report.jars, LINKED);
    long kept = JarTable.total(report.jars, KEPT);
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

  static List<String> nextStep(Conclusion conclusion) {
    List<String> lines = new ArrayList<>(List.of(""));
    lines.addAll(Words.wrap("Next: " + conclusion.next(), "", WIDTH));
    List<String> command = Words.wrap(conclusion.command(), "  ", WIDTH - 2);
    for (int i = 0; i < command.size(); i++) {
      lines.add(command.get(i) + (i < command.size() - 1 ? " \\" : ""));
    }
    if (conclusion.caveat() != null) {
      lines.addAll(Words.wrap(conclusion.caveat(), "", WIDTH));
    }
    return lines;
  }

  /** For the first jars in the way, one finding and one thing to do. */
  private static List<String> actions(Assessment report, int most) {
    List<Jar> all = report.jarsInTheWay();
    List<Jar> shown = all.subList(0, Math.min(most, all.size()));
    if (shown.isEmpty()) {
      return List.of();
    }
    List<String> lines = new ArrayList<>(List.of(""));
    lines.add(
        "In the way"
            + (shown.size() < all.size()
                ? String.format(
                    Locale.ROOT,
                    " (%d of %,d jars; a report file lists all)",
                    shown.size(),
                    all.size())
                : "")
            + ":");
    for (Jar jar : shown) {
      String name = "  " + Words.shorten(jar.name(), NAME_WIDTH) + ": ";
      String place = Objects.requireNonNull(jar.worstFinding()).at().describe();
      lines.add(name + Words.endOf(place, WIDTH - name.length()));
      List<String> action = Words.wrap(Objects.requireNonNull(jar.action()), "    ", WIDTH - 4);
      lines.add(action.get(0));
      if (action.size() > 1) {
        lines.add(action.get(1) + (action.size() > 2 ? " ..." : ""));
      }
    }
    return lines;
  }
}
