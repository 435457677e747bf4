package io.github.fastfields.report;

import static java.util.Objects.requireNonNull;

import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.Conclusion;
import io.github.fastfields.report.model.Jar;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.model.State;
import io.github.fastfields.report.text.Permit;
import io.github.fastfields.report.text.Words;
import java.util.ArrayList;
import java.util.List;

/** A report cut down to one screen, or to one paragraph. */
final class Summary {
  private static final int WIDTH = 80;

  /** Of a terminal's 24 lines, two are left for the path of the report and the prompt. */
  private static final int HEIGHT = 22;

  /** The lines left to a caller that prints a next step of its own. */
  private static final int OWN_NEXT_STEP = 5;

  private static final int NAME_WIDTH = 31;
  private static final int MOST_ACTIONS = 4;

  private Summary() {}

  static String screen(Assessment report) {
    Conclusion conclusion = Conclusion.on(report);
    return screen(report, conclusion, nextStep(conclusion));
  }

  static String withoutNextStep(Assessment report) {
    return screen(report, Conclusion.on(report), List.of());
  }

  private static String screen(Assessment report, Conclusion conclusion, List<String> next) {
    List<String> lines = answers(conclusion);
    int free = HEIGHT - lines.size() - (next.isEmpty() ? OWN_NEXT_STEP : next.size());
    // The table comes first; the jars to fix after the first get what it leaves.
    List<Jar> toFix = report.jarsThat(State.NEEDS_A_FIX);
    List<String> table = JarTable.lines(report.jars, free - actions(toFix, 1).size(), NAME_WIDTH);
    int shown = MOST_ACTIONS;
    while (shown > 0 && table.size() + actions(toFix, shown).size() > free) {
      shown--;
    }
    lines.addAll(table);
    lines.addAll(actions(toFix, shown));
    lines.addAll(next);
    return Words.joinLines(lines);
  }

  /** The headline, the notes and an empty line. */
  static List<String> answers(Conclusion conclusion) {
    List<String> lines = new ArrayList<>(Words.wrap(conclusion.headline(), "", WIDTH));
    conclusion.notes().forEach(note -> lines.addAll(Words.wrap(note, "", WIDTH)));
    lines.add("");
    return lines;
  }

  static String paragraph(Assessment report) {
    Conclusion conclusion = Conclusion.on(report);
    List<String> sentences = new ArrayList<>(List.of(totals(report), conclusion.headline()));
    if (!report.failures.isEmpty()) {
      sentences.add(Words.count(report.failures.size(), "class") + " failed.");
    }
    Run run = report.run;
    if (run != null) {
      long lastResorts =
          report.lastResorts().stream()
              .filter(call -> call.end() != Call.End.REFUSED)
              .mapToLong(Call::count)
              .sum();
      long indirect =
          run.calls().stream().filter(call -> call.cause() == null).mapToLong(Call::count).sum();
      sentences.add(
          Words.count(lastResorts, "call")
              + " took the last resort"
              + (run.has(Run.Trait.SEES_INDIRECT_CALLS)
                  ? ", and " + Words.count(indirect, "call") + " had no rewritten site."
                  : "."));
      sentences.add(conclusion.caveat());
      sentences.addAll(conclusion.notes());
    }
    // It comes last and has no full stop, which would be pasted too.
    String permit = report.permit();
    if (permit != null && sentences.stream().noneMatch(each -> each.contains(permit))) {
      sentences.add("For strict=true, use " + Permit.pasteable(permit));
    }
    return String.join(" ", sentences);
  }

  static String totals(Assessment report) {
    long rewritten = JarTable.total(report.jars, Jar::rewritten);
    long kept = JarTable.total(report.jars, Jar::kept);
    long others = report.sites.size() - rewritten - kept;
    return Words.count(rewritten + kept, "Unsafe site")
        + ": "
        + Words.number(rewritten)
        + " rewritten, "
        + Words.number(kept)
        + " kept"
        + (others == 0 ? "." : "; " + Words.count(others, "site") + " of other rules.");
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

  /** For the first jars that need a fix, one finding and one thing to do. */
  private static List<String> actions(List<Jar> all, int most) {
    List<Jar> shown = all.subList(0, Math.min(most, all.size()));
    if (shown.isEmpty()) {
      return List.of();
    }
    String part =
        " ("
            + shown.size()
            + " of "
            + Words.count(all.size(), "jar")
            + "; a report file lists all)";
    List<String> lines =
        new ArrayList<>(List.of("", "To fix" + (shown.size() < all.size() ? part : "") + ":"));
    for (Jar jar : shown) {
      String name = "  " + Words.shorten(jar.name(), NAME_WIDTH) + ": ";
      lines.add(
          name
              + Words.endOf(
                  requireNonNull(jar.worstFinding()).at().describe(), WIDTH - name.length()));
      if (jar.path() != null) {
        lines.add("    " + Words.shorten("comes by " + jar.path(), WIDTH - 4));
      }
      List<String> action = Words.wrap(requireNonNull(jar.action()), "    ", WIDTH - 4);
      lines.add(action.get(0));
      if (action.size() > 1) {
        lines.add(action.get(1) + (action.size() > 2 ? " ..." : ""));
      }
    }
    return lines;
  }
}
