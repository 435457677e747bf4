package io.github.fastfields.offline;

import io.github.fastfields.report.Input;
import io.github.fastfields.report.Report;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Site;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What was found in one container and in those nested in it, and what is to change there. */
final class Findings {
  private final Traits traits;
  private final Changes changes;
  private final List<Site> sites = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private final List<Findings> nested = new ArrayList<>();
  private final Inspection inspection = new Inspection();
  private boolean changed;
  private boolean abandoned;

  Findings(Traits traits, Changes changes) {
    this.traits = traits;
    this.changes = changes;
  }

  void add(Result result) {
    sites.addAll(result.sites());
    add(result.failure());
    changed |= result.changed();
  }

  void add(@Nullable Failure failure) {
    if (failure != null) {
      failures.add(failure);
    }
  }

  void add(Findings inner) {
    nested.add(inner);
    changed |= inner.changed;
  }

  boolean hasSite(Predicate<Site> test) {
    return sites.stream().anyMatch(test);
  }

  void replaceSites(UnaryOperator<Site> replacement) {
    sites.replaceAll(replacement);
  }

  /** Leaves the container as it is after all. */
  void abandon(Reason reason) {
    sites.replaceAll(site -> site.keptBecause(reason));
    changes.clear();
    changed = false;
    abandoned = true;
    nested.forEach(inner -> inner.abandon(reason));
  }

  Traits traits() {
    return traits;
  }

  Changes changes() {
    return changes;
  }

  Inspection inspection() {
    return inspection;
  }

  boolean changed() {
    return changed;
  }

  /** Of its own classes. */
  Needs ownNeeds() {
    return abandoned ? new Needs() : inspection.needs();
  }

  /** Of its own classes and those nested in it. */
  Needs needs() {
    return withNested().map(Findings::ownNeeds).reduce(new Needs(), Needs::add);
  }

  Stream<Findings> withNested() {
    return Stream.concat(Stream.of(this), nested.stream().flatMap(Findings::withNested));
  }

  static Report report(List<Findings> units) {
    List<Findings> all = units.stream().flatMap(Findings::withNested).toList();
    // The flags serve the runtime alone.
    boolean anyRuntime = all.stream().anyMatch(found -> found.ownNeeds().runtime);
    return new Report(
        all.stream()
            .filter(found -> !found.traits.isFolderOfJars())
            .map(found -> found.asInput(anyRuntime ? found.ownNeeds() : new Needs()))
            .toList(),
        all.stream().flatMap(found -> found.sites.stream()).toList(),
        all.stream().flatMap(found -> found.failures.stream()).toList(),
        null);
  }

  private Input asInput(Needs needs) {
    return new Input(
        traits.origin(),
        traits.coordinates(),
        needs.flagsFor(Needs.CLASS_PATH_CODE),
        inspection.notices());
  }
}
