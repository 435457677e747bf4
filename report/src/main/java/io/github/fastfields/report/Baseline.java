package io.github.fastfields.report;

import static io.github.fastfields.report.StoredReport.orNone;

import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.report.model.Finding;
import io.github.fastfields.report.model.Input;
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

  /** The lines on which each accepted finding was. */
  private final Map<List<String>, List<Integer>> accepted = new HashMap<>();

  private Baseline(StoredReport report) {
    report.sites().stream()
        .filter(site -> !site.survivesDeny())
        .forEach(site -> accept(site.className(), site.method(), site.operation(), site.line()));
    for (Input input : ReportReader.inputs(report)) {
      input.notices().forEach(notice -> accept(notice.className(), "", notice.reason().code(), 0));
    }
    orNone(report.failures())
        .forEach(failure -> accept(failure.className(), "", Finding.UNREADABLE, 0));
    if (report.run() != null) {
      orNone(report.run().netCalls())
          .forEach(call -> accept(call.className(), call.method(), call.operation(), call.line()));
    }
  }

  static Baseline read(Path file) throws IOException {
    return JsonFile.read(file, "baseline", Baseline::new);
  }

  /** What stays the same of a finding when lines move and its jar is upgraded. */
  static List<String> keyOf(Finding finding) {
    CodeLocation at = finding.at();
    return keyOf(
        at.className(),
        at.method(),
        finding.isInstruction() ? at.operation() : finding.reason().code());
  }

  private static List<String> keyOf(String className, String method, String what) {
    return List.of(
        NUMBERING.matcher(className).replaceAll(""),
        NUMBERING.matcher(method).replaceAll(""),
        what);
  }

  /** Of several findings that look alike, those on an accepted line are taken for the old ones. */
  List<Finding> newAmong(List<Finding> findings) {
    List<Finding> moved = new ArrayList<>();
    for (Finding finding : findings) {
      if (!lines(keyOf(finding)).remove(Integer.valueOf(finding.at().line()))) {
        moved.add(finding);
      }
    }
    List<Finding> added = new ArrayList<>();
    for (Finding finding : moved) {
      List<Integer> lines = lines(keyOf(finding));
      if (lines.isEmpty()) {
        added.add(finding);
      } else {
        lines.remove(lines.size() - 1);
      }
    }
    return added;
  }

  private void accept(String className, String method, String what, int line) {
    lines(keyOf(className, method, what)).add(line);
  }

  private List<Integer> lines(List<String> key) {
    return accepted.computeIfAbsent(key, unused -> new ArrayList<>());
  }
}
