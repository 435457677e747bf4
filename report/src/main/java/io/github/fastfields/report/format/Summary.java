package io.github.fastfields.report.format;

import static io.github.fastfields.transformers.model.Outcome.DIRECT;
import static io.github.fastfields.transformers.model.Outcome.KEPT;
import static io.github.fastfields.transformers.model.Outcome.LINKED;

import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.Conclusion;
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** A report cut down to one screen, or to one paragraph. */
public final class Summary {
  private static final int WIDTH = 80;

  /** Of a terminal's 24 lines, two are left for the path of the report and the prompt. */
  private static final int HEIGHT = 22;

  /** The lines left to a caller that prints a next step of its own. */
  private static final int OWN_NEXT_STEP = 5;

  private static final int NAME_WIDTH = 33;
  private static final int MOST_FINDINGS = 4;

  private Summary() {}

  public static String screen(Assessment report) {
    return screen(report, nextStep(Conclusion.on(report)));
  }

  public static String withoutNextStep(Assessment report) {
    return screen(report, List.of());
  }

  private static String screen(Assessment report, List<String> next) {
    List<String> lines = new ArrayList<>(List.of(Conclusion.on(report).headline(), ""));
    int room = HEIGHT - lines.size() - (next.isEmpty() ? OWN_NEXT_STEP : next.size());
    // The table comes first; findings after the first get what it leaves.
    List<String> table = JarTable.lines(report, room - findings(report, 1).size(), NAME_WIDTH);
    int shown = MOST_FINDINGS;
    while (shown > 1 && table.size() + findings(report, shown).size() > room) {
      shown--;
    }
    lines.addAll(table);
    lines.addAll(findings(report, shown));
    lines.addAll(next);
    return Words.joinLines(lines);
  }

  public static String paragraph(Assessment report) {
    StringBuilder text = new StringBuilder(totals(report));
    Run run = report.run;
    if (run != null) {
      text.append(" The last resort served ")
          .append(Words.count(sum(run.lastResorts().stream().map(Run.LastResort::count)), "call"));
      if (run.safetyNet() || Conclusion.isDenied(run)) {
        text.append(run.safetyNet() ? ", and the safety net saw " : ", and deny refused ")
            .append(Words.count(sum(run.netCalls().stream().map(Run.NetCall::count)), "call"));
      }
      text.append('.');
    }
    if (!report.failures.isEmpty()) {
      text.append(' ').append(Words.count(report.failures.size(), "class")).append(" failed.");
    }
    Conclusion advice = Conclusion.on(report);
    text.append(' ').append(advice.headline());
    if (run != null) {
      text.append(' ').append(advice.caveat());
    }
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

  static List<String> nextStep(Conclusion advice) {
    List<String> lines = new ArrayList<>(List.of(""));
    lines.addAll(Words.wrap("Next: " + advice.next(), "", WIDTH));
    List<String> command = Words.wrap(advice.command(), "  ", WIDTH - 2);
    for (int i = 0; i < command.size(); i++) {
      lines.add(command.get(i) + (i < command.size() - 1 ? " \\" : ""));
    }
    if (advice.caveat() != null) {
      lines.addAll(Words.wrap(advice.caveat(), "", WIDTH));
    }
    return lines;
  }

  private static List<String> findings(Assessment report, int most) {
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
            .limit(most)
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
      lines.add(why.get(0));
      if (why.size() > 1) {
        lines.add(why.get(1) + (why.size() > 2 ? " ..." : ""));
      }
    }
    return lines;
  }
}
