package io.github.fastfields.report.model;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A report joined, sorted and judged: the one model behind every format. */
public final class Assessment {
  public static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";
  public static final String INTERNAL_API = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED";

  private static final Comparator<Site> SITE_ORDER =
      comparing(Site::origin)
          .thenComparing(Site::className)
          .thenComparingInt(Site::line)
          .thenComparing(Site::method)
          .thenComparing(Site::descriptor)
          .thenComparing(Site::rule)
          .thenComparingInt(Site::index);

  /** The worst first, and then those with the most sites. */
  public final List<Jar> jars;

  public final List<AssessedSite> sites;
  public final List<Failure> failures;

  /** Of every state, by origin and place. */
  public final List<Finding> findings;

  public final @Nullable Run run;

  public Assessment(Report report) {
    run = report.run();
    failures = sorted(report.failures(), comparing(Failure::origin));
    sites = SiteJoin.of(sorted(report.sites(), SITE_ORDER), run, report.inputs());
    findings = FindingList.of(report.inputs(), sites, failures, run);
    jars = worstFirst(gatherJars(report.inputs()));
  }

  /** That of the worst jar. */
  public Basis basis() {
    return jars.isEmpty() ? Basis.NO_UNSAFE : jars.get(0).basis();
  }

  /** That of the worst jar, unless the run was of a kind that cannot vouch for any. */
  public State state() {
    boolean isBlind = run != null && !run.has(Run.Trait.SEES_INDIRECT_CALLS);
    return isBlind && basis().state != State.NEEDS_A_FIX ? State.NEEDS_A_RUN : basis().state;
  }

  public List<Jar> jarsThat(State state) {
    return jars.stream()
        .filter(jar -> jar.state() == state && !jar.origin().equals(OriginNames.UNSEEN))
        .toList();
  }

  public List<String> flags() {
    return jars.stream().flatMap(jar -> jar.flags().stream()).distinct().sorted().toList();
  }

  public int jvms() {
    return run == null ? 0 : run.jvms();
  }

  /** The calls that supported API could not make, whether by a rewritten site or by reflection. */
  public List<Call> lastResorts() {
    Stream<Call> known =
        run == null ? Stream.empty() : run.calls().stream().filter(Call::isLastResort);
    Stream<Call> freed =
        findings.stream()
            .filter(found -> found.kind() == Finding.Category.CALL && found.permit() != null)
            .flatMap(found -> found.calls().stream())
            .map(
                call ->
                    new Call(
                        call.at(),
                        call.index(),
                        Causes.INVOKE_CLEANER,
                        "a direct buffer",
                        call.end(),
                        null,
                        call.count(),
                        call.jvms()));
    return Stream.concat(known, freed).toList();
  }

  /** The value of the narrowest {@code permit=} for all that was found; null if none is needed. */
  public @Nullable String permit() {
    // Any class may have freed a buffer since the agent stopped noting who does.
    boolean unseen =
        run != null
            && run.unwatched().contains(Causes.CLEANER)
            && findings.stream()
                .anyMatch(found -> found.kind() == Finding.Category.CALL && found.permit() != null);
    return permitFor(findings, unseen ? Stream.of(Causes.INVOKE_CLEANER.code()) : Stream.empty());
  }

  static @Nullable String permitFor(List<Finding> findings, Stream<String> more) {
    Stream<String> needed =
        findings.stream()
            .filter(finding -> finding.needsFix() || finding.state() == State.PERMITTED)
            .map(Finding::permit)
            .filter(Objects::nonNull);
    List<String> all = Stream.concat(needed, more).distinct().sorted().toList();
    List<String> wide =
        all.stream().filter(entry -> entry.endsWith("*") || !entry.contains("@")).toList();
    String entries =
        all.stream()
            .filter(entry -> wide.stream().noneMatch(other -> covers(other, entry)))
            .collect(joining(":"));
    return entries.isEmpty() ? null : entries;
  }

  /** Whether a bare cause, or an entry that ends in a star, makes another entry needless. */
  private static boolean covers(String wide, String entry) {
    return !entry.equals(wide)
        && entry.startsWith(wide.contains("@") ? wide.replace("*", "") : wide + "@");
  }

  private List<Jar> gatherJars(List<Input> inputs) {
    Map<String, List<AssessedSite>> sitesOf =
        sites.stream().collect(groupingBy(at -> at.site().origin()));
    Map<String, List<Finding>> findingsOf =
        findings.stream().collect(groupingBy(found -> found.at().origin()));
    Set<String> withNativeMemory = originsWithNativeMemory();
    Map<String, Input> inputOf = new TreeMap<>();
    inputs.forEach(input -> inputOf.putIfAbsent(input.origin(), input));
    Stream.of(sitesOf.keySet(), findingsOf.keySet(), withNativeMemory)
        .flatMap(Set::stream)
        .forEach(
            origin -> inputOf.putIfAbsent(origin, new Input(origin, null, List.of(), List.of())));
    Map<String, String> names = OriginNames.shortestDistinct(inputOf.keySet());
    List<Jar> all = new ArrayList<>();
    inputOf.forEach(
        (origin, input) -> {
          Set<String> flags = new TreeSet<>(input.flags());
          if (withNativeMemory.contains(origin)) {
            flags.add(NATIVE_ACCESS);
          }
          all.add(
              new Jar(
                  input,
                  names.getOrDefault(origin, origin),
                  List.copyOf(flags),
                  sitesOf.getOrDefault(origin, List.of()),
                  findingsOf.getOrDefault(origin, List.of()),
                  run != null));
        });
    return all;
  }

  private Set<String> originsWithNativeMemory() {
    Set<String> origins = new HashSet<>();
    Set<Call> withoutSite = new HashSet<>(run == null ? List.of() : run.calls());
    for (AssessedSite at : sites) {
      at.calls().forEach(withoutSite::remove);
      if (at.metNativeMemory() || at.calls().stream().anyMatch(Causes::lacksNativeAccess)) {
        origins.add(at.site().origin());
      }
    }
    withoutSite.stream()
        .filter(Causes::lacksNativeAccess)
        .forEach(call -> origins.add(call.at().origin()));
    return origins;
  }

  private static List<Jar> worstFirst(List<Jar> jars) {
    record Ranked(Jar jar, Basis basis, boolean hasBug, long unsafeSites) {}
    return jars.stream()
        .map(
            jar ->
                new Ranked(
                    jar,
                    jar.basis(),
                    jar.has(Finding::isProbableBug),
                    jar.rewritten() + jar.kept()))
        .sorted(
            comparing(Ranked::basis)
                .thenComparing(ranked -> !ranked.hasBug())
                .thenComparingLong(ranked -> -ranked.unsafeSites())
                .thenComparingInt(ranked -> -ranked.jar().sites().size()))
        .map(Ranked::jar)
        .toList();
  }

  /** Ties are broken by every component, so the order of arrival never shows. */
  private static <T extends Record> List<T> sorted(List<T> records, Comparator<T> order) {
    return records.stream().sorted(order.thenComparing(Object::toString)).toList();
  }
}
