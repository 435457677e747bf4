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

  private static final String UNKNOWN_ORIGIN = "unknown origin";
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

  /** With every list sorted. */
  public final @Nullable Run run;

  private final Map<String, JarBuilder> builders = new TreeMap<>();

  public Assessment(Report report) {
    run = report.run() == null ? null : sorted(report.run());
    failures = sorted(report.failures(), comparing(Failure::origin));
    sites = join(report.sites().stream().sorted(SITE_ORDER).toList(), run);
    report.inputs().forEach(this::add);
    sites.forEach(this::add);
    addFailures();
    if (run != null) {
      addUsesWithoutSite(run);
    }
    Map<String, String> names = shortNames(builders.keySet());
    jars = builders.values().stream().map(builder -> builder.toJar(names)).toList();
  }

  public Readiness verdict() {
    Readiness worst =
        jars.stream().map(Jar::verdict).min(Comparator.naturalOrder()).orElse(Readiness.NO_UNSAFE);
    return worst == Readiness.READY && !flags().isEmpty() ? Readiness.READY_WITH_FLAGS : worst;
  }

  public List<String> flags() {
    return jars.stream().flatMap(jar -> jar.flags().stream()).distinct().sorted().toList();
  }

  public List<Finding> findings() {
    return jars.stream().flatMap(jar -> jar.findings().stream()).toList();
  }

  /** The worst verdict first, and then the most sites. */
  public List<Jar> jarsByUrgency() {
    record Ranked(Jar jar, Readiness verdict, long unsafeSites) {}
    return jars.stream()
        .map(jar -> new Ranked(jar, jar.verdict(), jar.unsafeSites()))
        .sorted(
            comparing(Ranked::verdict)
                .thenComparingLong(ranked -> -ranked.unsafeSites())
                .thenComparingInt(ranked -> -ranked.jar().sites().size()))
        .map(Ranked::jar)
        .toList();
  }

  private void add(Input input) {
    JarBuilder builder = builder(input.origin());
    if (input.coordinates() != null) {
      builder.coordinates = input.coordinates();
    }
    builder.flags.addAll(input.flags());
    input.notices().forEach(notice -> builder.findings.add(Finding.of(input.origin(), notice)));
  }

  private void add(AssessedSite site) {
    JarBuilder builder = builder(site.site().origin());
    builder.sites.add(site);
    Finding finding = site.finding();
    if (finding != null) {
      builder.findings.add(finding);
    }
    if (site.metNativeMemory()) {
      builder.flags.add(NATIVE_ACCESS);
    }
  }

  /**
   * A failure is a finding only if it may hide sites: those of a class that was read are listed.
   */
  private void addFailures() {
    Set<List<String>> read = new HashSet<>();
    sites.forEach(at -> read.add(List.of(at.site().origin(), at.site().className())));
    for (Failure failure : failures) {
      if (!read.contains(List.of(failure.origin(), failure.className()))) {
        builder(failure.origin()).findings.add(Finding.of(failure));
      }
    }
  }

  private void addUsesWithoutSite(Run run) {
    Set<Run.LastResort> placed = new HashSet<>();
    Set<List<Object>> failing = new HashSet<>();
    for (AssessedSite at : sites) {
      placed.addAll(at.lastResorts());
      if (!at.survivesDeny()) {
        Site site = at.site();
        failing.add(List.of(site.className(), site.line(), site.decision().operation()));
      }
    }
    for (Run.LastResort use : run.lastResorts()) {
      if (placed.contains(use)) {
        continue;
      }
      if (use.cause().equals(AssessedSite.NO_NATIVE_ACCESS)) {
        builder(UNKNOWN_ORIGIN).flags.add(NATIVE_ACCESS);
      } else {
        builder(UNKNOWN_ORIGIN).findings.add(Finding.of(UNKNOWN_ORIGIN, use));
      }
    }
    for (Run.NetCall call : run.netCalls()) {
      // A kept site that ran is also a call through the net.
      if (!failing.contains(List.<Object>of(call.className(), call.line(), call.operation()))) {
        builder(call.origin()).findings.add(Finding.of(call));
      }
    }
  }

  private JarBuilder builder(String origin) {
    return builders.computeIfAbsent(origin, JarBuilder::new);
  }

  /** The runtime names a site by class and index, so copies of a class share what they met. */
  private static List<AssessedSite> join(List<Site> sites, @Nullable Run run) {
    record SiteKey(String className, int index) {}
    Map<SiteKey, List<Run.Link>> links =
        (run == null ? List.<Run.Link>of() : run.links())
            .stream().collect(groupingBy(link -> new SiteKey(link.className(), link.index())));
    Map<SiteKey, List<Run.LastResort>> lastResorts =
        (run == null ? List.<Run.LastResort>of() : run.lastResorts())
            .stream().collect(groupingBy(use -> new SiteKey(use.className(), use.index())));
    List<AssessedSite> joined = new ArrayList<>();
    for (Site site : sites) {
      SiteKey key = new SiteKey(site.className(), site.rule() == RuleId.UNSAFE ? site.index() : -1);
      List<Run.Link> own = links.getOrDefault(key, List.of());
      joined.add(
          new AssessedSite(
              site,
              !own.isEmpty(),
              own.stream().flatMap(link -> link.met().stream()).distinct().sorted().toList(),
              own.stream().anyMatch(Run.Link::overflowed),
              lastResorts.getOrDefault(key, List.of())));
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
        run.unwatched().stream().sorted().toList());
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

    Jar toJar(Map<String, String> names) {
      findings.sort(Finding.ORDER);
      String name = names.getOrDefault(origin, origin);
      return new Jar(origin, name, coordinates, List.copyOf(flags), sites, findings);
    }
  }
}
