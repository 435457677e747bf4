package io.github.fastfields.offline.inspect;

import io.github.fastfields.offline.files.Changes;
import io.github.fastfields.offline.files.ContainerMetadata;
import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Input.Notice;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.spi.Companion;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The sites, failures and pending changes of one container, with those of its nested archives. */
public final class ContainerResult {
  private static final Notice FIRST_RUNTIME =
      new Notice(
          RuntimeJar.LINKER.replace('/', '.'),
          new Reason(
              "first-runtime",
              "This is the runtime of fastfields 0.1, whose copyMemory can lose data on JDK 25.",
              "Rewrite the original jars again, or depend on the current fastfields-runtime."));

  private final ContainerMetadata metadata;
  private final Changes changes;
  private final List<Site> sites = new ArrayList<>();
  private final List<Failure> failures = new ArrayList<>();
  private final List<ContainerResult> nested = new ArrayList<>();
  private final Set<String> companions = new HashSet<>();
  private final Inspection inspection;
  private final boolean frozen;
  private boolean changed;
  private boolean abandoned;
  private boolean runtimeReplaced;

  public ContainerResult(
      ContainerMetadata metadata, Changes changes, boolean internalApi, boolean dropSignatures) {
    frozen = metadata.isSigned() && !dropSignatures;
    inspection = new Inspection(internalApi);
    this.metadata = metadata;
    this.changes = changes;
  }

  /** {@code written} names the class and its companions, as the output has them. */
  public void add(Result result, Set<String> written, boolean classChanged) {
    written.stream().filter(name -> name.contains(Companion.MARKER)).forEach(companions::add);
    sites.addAll(result.sites());
    add(result.failure());
    changed |= classChanged;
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

  /** Whether it or a nested archive has a companion of one of these internal names. */
  public boolean hasCompanionAmong(Set<String> names) {
    return withNested().anyMatch(each -> !Collections.disjoint(each.companions, names));
  }

  public void replaceSites(UnaryOperator<Site> replacement) {
    sites.replaceAll(replacement);
  }

  /** Drops the changes, and reports every site as kept for this reason. */
  public void abandon(Reason reason) {
    sites.replaceAll(site -> site.keptBecause(reason));
    changes.clear();
    abandoned |= changed;
    changed = false;
    runtimeReplaced = false;
    nested.forEach(inner -> inner.abandon(reason));
  }

  /** Notes that the output has the current runtime where the input had one. */
  public void replaceRuntime() {
    runtimeReplaced = true;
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

  /** Whether it has a signature to keep, so that nothing in it may change. */
  public boolean isFrozen() {
    return frozen;
  }

  public boolean changed() {
    return changed;
  }

  /** What its own classes require. */
  public JvmRequirements ownRequirements() {
    if (abandoned) {
      return new JvmRequirements();
    }
    JvmRequirements requirements = inspection.requirements();
    // A write to a final field is always left to the runtime.
    requirements.finalFields =
        inspection.mayWriteFields()
            && hasSite(
                site ->
                    site.outcome() == Outcome.LINKED
                        && site.decision().operation().startsWith("put"));
    return requirements;
  }

  /** What the classes and nested archives of all these require. */
  public static JvmRequirements requirementsOf(Collection<ContainerResult> all) {
    return all.stream()
        .flatMap(ContainerResult::withNested)
        .map(ContainerResult::ownRequirements)
        .reduce(new JvmRequirements(), JvmRequirements::add);
  }

  public Stream<ContainerResult> withNested() {
    return Stream.concat(Stream.of(this), nested.stream().flatMap(ContainerResult::withNested));
  }

  public static Report report(List<ContainerResult> inputFiles, Options options) {
    List<ContainerResult> all = inputFiles.stream().flatMap(ContainerResult::withNested).toList();
    // Only the runtime needs the flags, so output that never calls it needs none.
    boolean anyRuntime = requirementsOf(inputFiles).runtime;
    return new Report(
            all.stream()
                .filter(found -> !found.metadata.holdsOnlyJars())
                .map(
                    found ->
                        found.asInput(anyRuntime ? found.ownRequirements() : new JvmRequirements()))
                .toList(),
            all.stream().flatMap(found -> found.sites.stream()).toList(),
            all.stream().flatMap(found -> found.failures.stream()).toList(),
            null)
        .madeWith(options.rules());
  }

  private Input asInput(JvmRequirements requirements) {
    List<Notice> notices = new ArrayList<>(inspection.notices());
    if (metadata.hasFirstRuntime() && !runtimeReplaced) {
      notices.add(FIRST_RUNTIME);
    }
    return new Input(
            metadata.origin(),
            metadata.coordinates(),
            requirements.flagsFor(JvmRequirements.CLASS_PATH_CODE),
            List.copyOf(notices))
        .withChecksum();
  }
}
