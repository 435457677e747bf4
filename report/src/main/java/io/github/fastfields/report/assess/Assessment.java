package io.github.fastfields.report.assess;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.OriginNames;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A report joined, sorted and judged: the one model behind every format. */
public final class Assessment {
  static final String NATIVE_ACCESS = "--enable-native-access=ALL-UNNAMED";
  static final String INTERNAL_API = "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED";

  private static final Comparator<Site> SITE_ORDER =
      comparing(Site::origin)
          .thenComparing(Site::className)
          .thenComparingInt(Site::line)
          .thenComparing(Site::method)
          .thenComparing(Site::descriptor)
          .thenComparing(Site::rule)
          .thenComparingInt(Site::index)
          .thenComparing(site -> site.decision().toString());

  /** By origin. */
  public final List<Jar> jars;

  public final List<AssessedSite> sites;
  public final List<Failure> failures;

  /** Of every status, by origin and place. */
  public final List<Finding> findings;

  /** With every list sorted. */
  public final @Nullable Run run;

  private final Map<String, JarBuilder> builders = new TreeMap<>();

  public Assessment(Report report) {
    run = report.run() == null ? null : sorted(report.run());
    failures = sorted(report.failures(), comparing(Failure::origin));
    sites = join(report.sites().stream().sorted(SITE_ORDER).toList(), run, report.inputs());
    findings = FindingList.of(report.inputs(), sites, failures, run);
    report.inputs().forEach(this::add);
    sites.forEach(this::add);
    findings.forEach(finding -> builder(finding.at().origin()).findings.add(finding));
    if (run != null) {
      addFlagsWithoutSite(run);
    }
    Map<String, String> names = shortNames(builders.keySet());
    jars = builders.values().stream().map(builder -> builder.toJar(names, run != null)).toList();
  }

  public Readiness verdict() {
    Readiness worst =
        jars.stream().map(Jar::verdict).min(Comparator.naturalOrder()).orElse(Readiness.NO_UNSAFE);
    return worst == Readiness.READY && !flags().isEmpty() ? Readiness.READY_WITH_FLAGS : worst;
  }

  public Standing standing() {
    return jars.stream()
        .map(Jar::standing)
        .min(Comparator.naturalOrder())
        .orElse(Standing.NO_UNSAFE);
  }

  public List<String> flags() {
    return jars.stream().flatMap(jar -> jar.flags().stream()).distinct().sorted().toList();
  }

  /** What fails a check: all that needs Unsafe without a permit, and all that was not read. */
  public List<Finding> inTheWay() {
    return findings.stream().filter(Finding::isInTheWay).toList();
  }

  /** The narrowest {@code permit=} for all that was found, unquoted; null if none is needed. */
  public @Nullable String permit() {
    return Permit.option(findings);
  }

  public int jvms() {
    return run == null ? 0 : run.jvms();
  }

  /** The worst standing first, and then the most sites. */
  public List<Jar> jarsByUrgency() {
    record Ranked(Jar jar, Standing standing, long unsafeSites) {}
    return jars.stream()
        .map(jar -> new Ranked(jar, jar.standing(), jar.unsafeSites()))
        .sorted(
            comparing(Ranked::standing)
                .thenComparingLong(ranked -> -ranked.unsafeSites())
                .thenComparingInt(ranked -> -ranked.jar().sites().size()))
        .map(Ranked::jar)
        .toList();
  }

  /** The jars that have something in the way or unread, the most urgent first. */
  public List<Jar> jarsInTheWay() {
    return jarsByUrgency().stream()
        .filter(jar -> jar.findings().stream().anyMatch(Finding::isInTheWay))
        .toList();
  }

  private void add(Input input) {
    JarBuilder builder = builder(input.origin());
    if (input.coordinates() != null) {
      builder.coordinates = input.coordinates();
    }
    builder.flags.addAll(input.flags());
  }

  private void add(AssessedSite site) {
    JarBuilder builder = builder(site.site().origin());
    builder.sites.add(site);
    if (site.metNativeMemory()) {
      builder.flags.add(NATIVE_ACCESS);
    }
  }

  private void addFlagsWithoutSite(Run run) {
    Set<Run.LastResort> placed = new HashSet<>();
    sites.forEach(at -> placed.addAll(at.lastResorts()));
    for (Run.LastResort use : run.lastResorts()) {
      if (use.cause().equals(AssessedSite.NO_NATIVE_ACCESS) && !placed.contains(use)) {
        builder(CodeLocation.of(use).origin()).flags.add(NATIVE_ACCESS);
      }
    }
  }

  private JarBuilder builder(String origin) {
    return builders.computeIfAbsent(origin, JarBuilder::new);
  }

  /** The runtime names a site by class and index, so copies of a class share what they met. */
  private static List<AssessedSite> join(List<Site> sites, @Nullable Run run, List<Input> inputs) {
    Set<String> withInternalApi = new HashSet<>();
    inputs.stream()
        .filter(input -> run == null && input.flags().contains(INTERNAL_API))
        .forEach(input -> withInternalApi.add(input.origin()));
    record SiteKey(String className, int index) {}
    Map<SiteKey, List<Run.Link>> links =
        (run == null ? List.<Run.Link>of() : run.links())
            .stream().collect(groupingBy(link -> new SiteKey(link.className(), link.index())));
    Map<SiteKey, List<Run.LastResort>> lastResorts =
        (run == null ? List.<Run.LastResort>of() : run.lastResorts())
            .stream().collect(groupingBy(use -> new SiteKey(use.className(), use.index())));
    List<AssessedSite> joined = new ArrayList<>();
    for (Site site : sites) {
      SiteKey key =
          site.rule() == RuleId.UNSAFE ? new SiteKey(site.className(), site.index()) : null;
      List<Run.Link> own = links.getOrDefault(key, List.of());
      // Two versions of a class may have different sites at one index.
      List<Run.LastResort> uses =
          lastResorts.getOrDefault(key, List.of()).stream()
              .filter(
                  use ->
                      CodeLocation.of(use)
                          .instruction()
                          .equals(CodeLocation.of(site).instruction()))
              .toList();
      joined.add(
          new AssessedSite(
              site,
              !own.isEmpty() || !uses.isEmpty(),
              own.stream().flatMap(link -> link.met().stream()).distinct().sorted().toList(),
              own.stream().anyMatch(Run.Link::overflowed),
              uses,
              withInternalApi.contains(site.origin())));
    }
    return joined;
  }

  private static Run sorted(Run run) {
    return new Run(
        run.jdk(),
        run.unsafeMemoryAccess(),
        run.strict(),
        run.safetyNet(),
        run.nativeAccessEnabled(),
        run.links(),
        sorted(
            run.lastResorts(),
            comparing(Run.LastResort::className).thenComparingInt(Run.LastResort::line)),
        sorted(
            run.netCalls(), comparing(Run.NetCall::className).thenComparingInt(Run.NetCall::line)),
        run.unwatched().stream().sorted().toList(),
        run.link(),
        run.permit().stream().sorted().toList(),
        run.unusedPermit().stream().sorted().toList(),
        run.jvms());
  }

  /** Ties are broken by every component, so the order of arrival never shows. */
  private static <T extends Record> List<T> sorted(List<T> records, Comparator<T> order) {
    return records.stream().sorted(order.thenComparing(Object::toString)).toList();
  }

  private static Map<String, String> shortNames(Set<String> origins) {
    Map<String, String> names = new HashMap<>();
    for (int parts = 1; names.size() < origins.size(); parts++) {
      int length = parts;
      Map<String, Long> uses =
          origins.stream()
              .collect(groupingBy(origin -> OriginNames.tail(origin, length), counting()));
      for (String origin : origins) {
        String name = OriginNames.tail(origin, length);
        if (uses.getOrDefault(name, 0L) == 1) {
          names.putIfAbsent(origin, name);
        }
      }
    }
    return names;
  }

  private static final class JarBuilder {
    final String origin;
    final SortedSet<String> flags = new TreeSet<>();
    final List<AssessedSite> sites = new ArrayList<>();
    final List<Finding> findings = new ArrayList<>();
    @Nullable String coordinates;

    JarBuilder(String origin) {
      this.origin = origin;
    }

    Jar toJar(Map<String, String> names, boolean inRun) {
      String name = names.getOrDefault(origin, origin);
      return new Jar(origin, name, coordinates, List.copyOf(flags), sites, findings, inRun);
    }
  }
}
