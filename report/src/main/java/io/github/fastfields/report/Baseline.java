package io.github.fastfields.report;

import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.merge.JsonEntry;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The findings of an earlier JSON report. They match by class, method and operation, and by number,
 * so a second call beside an accepted one is new. Lines and jars play no part.
 */
final class Baseline {
  /** Compilers number anonymous classes, lambdas and accessors by their position in the source. */
  private static final Pattern NUMBERING = Pattern.compile("(?<=[$-])\\d+");

  private record FindingKey(String className, String method, String what) {
    static FindingKey of(String className, String method, String what) {
      return new FindingKey(unnumbered(className), unnumbered(method), what);
    }

    static FindingKey of(Finding finding) {
      String what =
          finding.at().operation().isEmpty() ? finding.reason().code() : finding.at().operation();
      return of(finding.at().className(), finding.at().method(), what);
    }

    private static String unnumbered(String name) {
      return NUMBERING.matcher(name).replaceAll("");
    }
  }

  /** The lines on which each accepted finding was. */
  private final Map<FindingKey, List<Integer>> accepted = new HashMap<>();

  private Baseline(JsonEntry report) {
    for (JsonEntry site : report.entries("sites")) {
      if (!site.flag("survivesDeny")) {
        acceptCall(site);
      }
    }
    for (JsonEntry notice : report.entries("notices")) {
      lines(FindingKey.of(notice.text("class"), "", notice.text("reasonCode"))).add(0);
    }
    for (JsonEntry failure : report.entries("failures")) {
      lines(FindingKey.of(failure.text("class"), "", Finding.UNREADABLE)).add(0);
    }
    JsonEntry run = report.entry("run");
    if (run != null) {
      run.entries("netCalls").forEach(this::acceptCall);
    }
  }

  static Baseline read(Path file) throws IOException {
    return JsonEntry.read(file, "baseline", Baseline::new);
  }

  /** Of several findings that look alike, those on an accepted line are taken for the old ones. */
  List<Finding> newAmong(List<Finding> findings) {
    List<Finding> moved = new ArrayList<>();
    for (Finding finding : findings) {
      if (!lines(FindingKey.of(finding)).remove(Integer.valueOf(finding.at().line()))) {
        moved.add(finding);
      }
    }
    List<Finding> added = new ArrayList<>();
    for (Finding finding : moved) {
      List<Integer> lines = lines(FindingKey.of(finding));
      if (lines.isEmpty()) {
        added.add(finding);
      } else {
        lines.remove(lines.size() - 1);
      }
    }
    return added;
  }

  private void acceptCall(JsonEntry call) {
    lines(FindingKey.of(call.text("class"), call.text("method"), call.text("operation")))
        .add((int) call.number("line"));
  }

  private List<Integer> lines(FindingKey key) {
    return accepted.computeIfAbsent(key, unused -> new ArrayList<>());
  }
}
