package io.github.fastfields.bench.runner;

import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.runner.AgentReport.Call;
import io.github.fastfields.bench.runner.AgentReport.Site;
import java.util.ArrayList;
import java.util.List;

/**
 * Refuses an "after" fork that in truth ran the original code, and would score a flattering 1.0.
 */
final class RewriteCheck {
  /** More calls than a library's probes make, and far fewer than a measured loop does. */
  private static final long HOT = 1000;

  private final Row row;
  private final List<String> places;
  private final boolean keepsLinkedSites;

  /**
   * Checks the forks of one row.
   *
   * @param linksUnsafe whether the agent links Unsafe calls; otherwise it keeps all but the direct
   *     sites, by design
   */
  RewriteCheck(Workload workload, boolean linksUnsafe) {
    this.row = workload.row();
    this.places = workload.places();
    this.keepsLinkedSites = !linksUnsafe && row.rule().equals("unsafe");
  }

  List<String> problems(AgentReport report) {
    List<String> problems = new ArrayList<>();
    if (keepsLinkedSites) {
      List<Site> found = places.stream().flatMap(at -> sites(report, at).stream()).toList();
      if (found.stream().noneMatch(site -> site.rewritten() || site.isKeptForSpeed())) {
        problems.add("no unsafe site was rewritten in " + String.join(", ", places));
      }
    } else {
      places.forEach(place -> checkSites(place, sites(report, place), problems));
    }
    // The report of a rewrite has no run.
    AgentReport.Run run = report.run();
    if (run != null && row.supportedApiOnly()) {
      checkCalls("the last resort", run.lastResorts(), problems);
      checkCalls("the safety net", run.netCalls(), problems);
      for (String operation : run.unwatched()) {
        problems.add("hot code used the safety net for " + operation);
      }
    }
    return problems;
  }

  private List<Site> sites(AgentReport report, String place) {
    return report.sites().stream()
        .filter(site -> site.rule().equals(row.rule()))
        .filter(site -> holds(place, site.className(), site.method()))
        .toList();
  }

  private void checkSites(String place, List<Site> sites, List<String> problems) {
    if (sites.isEmpty()) {
      problems.add("the report has no " + row.rule() + " site in " + place);
    }
    String wanted = row.outcome().isEmpty() ? "rewritten" : row.outcome();
    sites.stream()
        .filter(
            site -> row.outcome().isEmpty() ? !site.rewritten() : !wanted.equals(site.outcome()))
        .findFirst()
        .ifPresent(
            site ->
                problems.add(
                    "a site in %s.%s is %s, not %s"
                        .formatted(site.className(), site.method(), site.outcome(), wanted)));
  }

  private void checkCalls(String route, List<Call> calls, List<String> problems) {
    for (Call call : calls) {
      if (call.count() >= HOT
          || places.stream().anyMatch(place -> holds(place, call.className(), call.method()))) {
        problems.add(
            "%s.%s used %s for %s"
                .formatted(call.className(), call.method(), route, call.operation()));
      }
    }
  }

  private static boolean holds(String place, String className, String method) {
    String[] parts = place.split("#", 2);
    String unqualified = className.substring(className.lastIndexOf('.') + 1);
    return (className.startsWith(parts[0]) || unqualified.startsWith(parts[0]))
        && (parts.length == 1 || parts[1].equals(method));
  }
}
