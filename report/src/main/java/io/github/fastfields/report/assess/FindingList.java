package io.github.fastfields.report.assess;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Makes one list of findings from a report's sites, notices, failures and run. */
final class FindingList {
  private final List<Finding> findings = new ArrayList<>();

  /** The instructions that a run has reached, and that have a finding already. */
  private final Set<String> reached = new HashSet<>();

  private FindingList() {}

  static List<Finding> of(
      List<Input> inputs, List<AssessedSite> sites, List<Failure> failures, @Nullable Run run) {
    FindingList list = new FindingList();
    if (run != null) {
      list.addLastResorts(sites, run);
      list.addCalls(sites, run);
    }
    sites.forEach(site -> list.addIfUnreached(site, run));
    for (Input input : inputs) {
      input.notices().forEach(notice -> list.findings.add(Finding.of(input, notice, run)));
    }
    list.addFailures(sites, failures);
    list.findings.sort(Finding.ORDER);
    return list.findings;
  }

  private void addLastResorts(List<AssessedSite> sites, Run run) {
    Map<CodeLocation, List<Run.LastResort>> byPlace = new HashMap<>();
    Set<Run.LastResort> placed = new HashSet<>();
    for (AssessedSite at : sites) {
      if (!at.lastResorts().isEmpty()) {
        byPlace.put(CodeLocation.of(at.site()), at.lastResorts());
        placed.addAll(at.lastResorts());
      }
    }
    for (Run.LastResort use : run.lastResorts()) {
      if (!placed.contains(use)) {
        byPlace.computeIfAbsent(CodeLocation.of(use), unused -> new ArrayList<>()).add(use);
      }
    }
    byPlace.forEach(this::addByCause);
  }

  private void addByCause(CodeLocation at, List<Run.LastResort> uses) {
    Map<String, List<Run.LastResort>> byCause =
        uses.stream().collect(Collectors.groupingBy(Run.LastResort::cause));
    byCause.forEach(
        (cause, alike) -> {
          if (!cause.equals(AssessedSite.NO_NATIVE_ACCESS)) {
            findings.add(Finding.of(at, alike));
            reached.add(at.instruction());
          }
        });
  }

  /** A kept site that ran is seen as a call with no rewritten site. */
  private void addCalls(List<AssessedSite> sites, Run run) {
    Map<String, CodeLocation> kept = new HashMap<>();
    for (AssessedSite at : sites) {
      if (at.site().outcome() == Outcome.KEPT) {
        CodeLocation location = CodeLocation.of(at.site());
        kept.putIfAbsent(location.instruction(), location);
      }
    }
    Set<String> tookLastResort = Set.copyOf(reached);
    for (Run.NetCall call : run.netCalls()) {
      CodeLocation at = CodeLocation.of(call);
      if (call.handling() != Run.Handling.SERVED || !tookLastResort.contains(at.instruction())) {
        findings.add(Finding.of(kept.getOrDefault(at.instruction(), at), call));
        reached.add(at.instruction());
      }
    }
  }

  private void addIfUnreached(AssessedSite at, @Nullable Run run) {
    Reason obstacle = at.obstacle();
    if (obstacle == null || reached.contains(CodeLocation.of(at.site()).instruction())) {
      return;
    }
    Finding.Status status = Finding.Status.IN_THE_WAY;
    if (run != null && !at.reached()) {
      boolean wouldBeSeen =
          at.site().outcome() != Outcome.KEPT
              || (run.seesIndirectCalls()
                  && !at.isLeftOnUnsafe()
                  && !run.unwatched().contains(at.site().decision().operation()));
      status = wouldBeSeen ? Finding.Status.PRESENT : Finding.Status.UNDECIDED;
    }
    findings.add(Finding.of(at.site(), obstacle, status));
  }

  /**
   * A failure is a finding only if it may hide sites: those of a class that was read are listed.
   */
  private void addFailures(List<AssessedSite> sites, List<Failure> failures) {
    Set<List<String>> read = new HashSet<>();
    sites.forEach(at -> read.add(List.of(at.site().origin(), at.site().className())));
    for (Failure failure : failures) {
      if (!read.contains(List.of(failure.origin(), failure.className()))) {
        findings.add(Finding.of(failure));
      }
    }
  }
}
