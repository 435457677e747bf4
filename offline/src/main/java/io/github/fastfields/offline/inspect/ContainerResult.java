package io.github.fastfields.offline.inspect;

import io.github.fastfields.offline.files.Changes;
import io.github.fastfields.offline.files.ContainerMetadata;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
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

/** The sites, failures and pending changes of one container, with those of its nested archives. */
public final class ContainerResult {
  private final ContainerMetadata metadata;
  private final Changes changes;
  private final List<Site> sites = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private final List<ContainerResult> nested = new ArrayList<>();
  private final Inspection inspection = new Inspection();
  private boolean changed;
  private boolean abandoned;

  public ContainerResult(ContainerMetadata metadata, Changes changes) {
    this.metadata = metadata;
    this.changes = changes;
  }

  public void add(Result result) {
    sites.addAll(result.sites());
    add(result.failure());
    changed |= result.changed();
  }

  public void add(@Nullable Failure failure) {
    if (failure != null) {
      failures.add(failure);
    }
  }

  public void add(ContainerResult inner) {
    nested.add(inner);
    changed |= inner.changed;
  }

  public boolean hasSite(Predicate<Site> test) {
    return sites.stream().anyMatch(test);
  }

  public void replaceSites(UnaryOperator<Site> replacement) {
    sites.replaceAll(replacement);
  }

  /** Drops the changes, and reports every site as kept for this reason. */
  public void abandon(Reason reason) {
    sites.replaceAll(site -> site.keptBecause(reason));
    changes.clear();
    changed = false;
    abandoned = true;
    nested.forEach(inner -> inner.abandon(reason));
  }

  /** Has the runtime use the JDK's internal Unsafe, if these classes call the runtime. */
  public void useInternalApi() {
    withNested().forEach(each -> each.inspection.useInternalApi());
  }

  public ContainerMetadata metadata() {
    return metadata;
  }

  public Changes changes() {
    return changes;
  }

  public Inspection inspection() {
    return inspection;
  }

  public boolean changed() {
    return changed;
  }

  /** What its own classes require. */
  public JvmRequirements ownRequirements() {
    return abandoned ? new JvmRequirements() : inspection.requirements();
  }

  /** What its own classes and its nested archives require. */
  public JvmRequirements requirements() {
    return withNested()
        .map(ContainerResult::ownRequirements)
        .reduce(new JvmRequirements(), JvmRequirements::add);
  }

  public Stream<ContainerResult> withNested() {
    return Stream.concat(Stream.of(this), nested.stream().flatMap(ContainerResult::withNested));
  }

  public static Report report(List<ContainerResult> inputFiles) {
    List<ContainerResult> all = inputFiles.stream().flatMap(ContainerResult::withNested).toList();
    // Only the runtime needs the flags, so output that never calls it needs none.
    boolean anyRuntime = all.stream().anyMatch(found -> found.ownRequirements().runtime);
    return new Report(
        all.stream()
            .filter(found -> !found.metadata.isFolderOfJars())
            .map(
                found ->
                    found.asInput(anyRuntime ? found.ownRequirements() : new JvmRequirements()))
            .toList(),
        all.stream().flatMap(found -> found.sites.stream()).toList(),
        all.stream().flatMap(found -> found.failures.stream()).toList(),
        null);
  }

  private Input asInput(JvmRequirements requirements) {
    return new Input(
        metadata.origin(),
        metadata.coordinates(),
        requirements.flagsFor(JvmRequirements.CLASS_PATH_CODE),
        inspection.notices(hasSite(site -> site.decision().operation().endsWith("FieldOffset"))));
  }
}
