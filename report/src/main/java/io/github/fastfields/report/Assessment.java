package io.github.fastfields.report;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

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
final class Assessment {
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
  final List<Jar> jars;

  final List<AssessedSite> sites;
  final List<Failure> failures;

  /** With every list sorted. */
  final @Nullable Run run;

  private final Map<String, Draft> drafts = new TreeMap<>();

  Assessment(Report report) {
    run = report.run() == null ? null : sorted(report.run());
    failures = sorted(report.failures(), comparing(Failure::origin));
    sites = join(report.sites().stream().sorted(SITE_ORDER).toList(), run);
    report.inputs().forEach(this::add);
    sites.forEach(this::add);
    addFailures();
    if (run != null) {
      addUsesWithoutSite(run);
    }
    Map<String, String> names = shortNames(drafts.keySet());
    jars = drafts.values().stream().map(draft -> draft.toJar(names)).toList();
  }

  Verdict verdict() {
    Verdict worst =
        jars.stream().map(Jar::verdict).min(Comparator.naturalOrder()).orElse(Verdict.NO_UNSAFE);
    return worst == Verdict.READY && !flags().isEmpty() ? Verdict.READY_WITH_FLAGS : worst;
  }

  List<String> flags() {
    return jars.stream().flatMap(jar -> jar.flags().stream()).distinct().sorted().toList();
  }

  List<Finding> findings() {
    return jars.stream().flatMap(jar -> jar.findings().stream()).toList();
  }

  /** The worst verdict first, and then the most sites. */
  List<Jar> jarsByUrgency() {
    record Ranked(Jar jar, Verdict verdict, long unsafeSites) {}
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
    Draft draft = draft(input.origin());
    if (input.coordinates() != null) {
      draft.coordinates = input.coordinates();
    }
    draft.flags.addAll(input.flags());
    input.notices().forEach(notice -> draft.findings.add(Finding.of(input.origin(), notice)));
  }

  private void add(AssessedSite site) {
    Draft draft = draft(site.site().origin());
    draft.sites.add(site);
    Finding finding = site.finding();
    if (finding != null) {
      draft.findings.add(finding);
    }
    if (site.metNativeMemory()) {
      draft.flags.add(NATIVE_ACCESS);
    }
  }

  /** A class whose sites are listed was read, so its failure hides nothing. */
  private void addFailures() {
    Set<List<String>> read = new HashSet<>();
    sites.forEach(at -> read.add(List.of(at.site().origin(), at.site().className())));
    for (Failure failure : failures) {
      if (!read.contains(List.of(failure.origin(), failure.className()))) {
        draft(failure.origin()).findings.add(Finding.of(failure));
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
        draft(UNKNOWN_ORIGIN).flags.add(NATIVE_ACCESS);
      } else {
        draft(UNKNOWN_ORIGIN).findings.add(Finding.of(UNKNOWN_ORIGIN, use));
      }
    }
    for (Run.NetCall call : run.netCalls()) {
      // A kept site that ran is also a call through the net.
      if (!failing.contains(List.<Object>of(call.className(), call.line(), call.operation()))) {
        draft(call.origin()).findings.add(Finding.of(call));
      }
    }
  }

  private Draft draft(String origin) {
    return drafts.computeIfAbsent(origin, Draft::new);
  }

  /** The runtime names a site by class and index, so copies of a class share what they met. */
  private static List<AssessedSite> join(List<Site> sites, @Nullable Run run) {
    record Key(String className, int index) {}
    Map<Key, List<Run.Link>> links =
        (run == null ? List.<Run.Link>of() : run.links())
            .stream().collect(groupingBy(link -> new Key(link.className(), link.index())));
    Map<Key, List<Run.LastResort>> lastResorts =
        (run == null ? List.<Run.LastResort>of() : run.lastResorts())
            .stream().collect(groupingBy(use -> new Key(use.className(), use.index())));
    List<AssessedSite> joined = new ArrayList<>();
    for (Site site : sites) {
      Key key = new Key(site.className(), site.rule() == RuleId.UNSAFE ? site.index() : -1);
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
          origins.stream().collect(groupingBy(origin -> Jar.tail(origin, length), counting()));
      for (String origin : origins) {
        String name = Jar.tail(origin, length);
        if (uses.getOrDefault(name, 0L) == 1) {
          names.putIfAbsent(origin, name);
        }
      }
    }
    return names;
  }

  private static final class Draft {
    final String origin;
    final SortedSet<String> flags = new TreeSet<>();
    final List<AssessedSite> sites = new ArrayList<>();
    final List<Finding> findings = new ArrayList<>();
    @Nullable String coordinates;

    Draft(String origin) {
      this.origin = origin;
    }

    Jar toJar(Map<String, String> names) {
      findings.sort(Finding.ORDER);
      String name = names.getOrDefault(origin, origin);
      return new Jar(origin, name, coordinates, List.copyOf(flags), sites, findings);
    }
  }
}
