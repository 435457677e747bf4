package io.github.fastfields.report;

import static java.util.Comparator.comparing;

import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Joins reports. It holds one at a time, and each distinct site once, so thousands fit in memory.
 */
final class Merger {
  /** Only the sites of folded classes, which have no method, differ by their decision alone. */
  private record SiteIdentity(
      CodeLocation at, String descriptor, RuleId rule, int index, @Nullable Decision decision) {}

  private record Candidate(Site site, boolean fromRun) {}

  /**
   * A run knows more of a site than a scan, and a run that rewrote it more than one that did not.
   */
  private static final Comparator<Candidate> BEST_FIRST =
      comparing((Candidate each) -> !each.fromRun())
          .thenComparing(each -> each.site().outcome() == Outcome.KEPT)
          .thenComparing(each -> each.site().decision().toString());

  private final Map<String, Input> inputs = new HashMap<>();
  private final Map<SiteIdentity, Candidate> sites = new HashMap<>();
  private final Set<Failure> failures = new HashSet<>();
  private final RunMerger runs = new RunMerger();

  private Merger() {}

  /** Reads every file twice: first to learn which jars and runs there are. */
  static Report merge(List<Path> files) throws IOException {
    SameJar jars = new SameJar();
    Map<Path, Integer> runs = new HashMap<>();
    for (Path file : files) {
      Report report = ReportReader.read(file);
      report.inputs().forEach(jars::learn);
      runs.put(file, report.run() == null ? 0 : report.run().ids().size());
    }
    Merger merger = new Merger();
    // A merged report goes before the runs that it holds, which then add only what it lacks.
    for (Path file :
        files.stream().sorted(comparing(file -> -runs.getOrDefault(file, 0))).toList()) {
      Report report = ReportReader.read(file);
      merger.add(report, jars.originsFor(report.inputs()));
    }
    return new Report(
        List.copyOf(merger.inputs.values()),
        merger.sites.values().stream().map(Candidate::site).toList(),
        List.copyOf(merger.failures),
        merger.runs.result());
  }

  private void add(Report report, UnaryOperator<String> originOf) {
    for (Input each : report.inputs()) {
      String origin = originOf.apply(each.origin());
      inputs.put(origin, united(origin, inputs.getOrDefault(origin, each), each));
    }
    for (Site each : report.sites()) {
      String origin = originOf.apply(each.origin());
      Site site =
          new Site(
              origin,
              each.className(),
              each.method(),
              each.descriptor(),
              each.sourceFile(),
              each.line(),
              each.rule(),
              each.index(),
              each.decision());
      SiteIdentity identity =
          new SiteIdentity(
              CodeLocation.of(site),
              site.descriptor(),
              site.rule(),
              site.index(),
              site.method().isEmpty() ? site.decision() : null);
      sites.merge(identity, new Candidate(site, report.run() != null), Merger::better);
    }
    for (Failure each : report.failures()) {
      failures.add(
          new Failure(
              originOf.apply(each.origin()),
              each.className(),
              each.cause(),
              each.remedy(),
              each.rulesLeftOut(),
              each.partlyRewritten()));
    }
    if (report.run() != null) {
      runs.add(report.run(), originOf);
    }
  }

  private static Candidate better(Candidate one, Candidate other) {
    return one.equals(other) || BEST_FIRST.compare(one, other) <= 0 ? one : other;
  }

  private static Input united(String origin, Input one, Input other) {
    return new Input(
        origin,
        one.coordinates() != null ? one.coordinates() : other.coordinates(),
        Stream.concat(one.flags().stream(), other.flags().stream()).distinct().toList(),
        Stream.concat(one.notices().stream(), other.notices().stream()).distinct().toList(),
        one.checksum() != null ? one.checksum() : other.checksum(),
        one.path().isEmpty() ? other.path() : one.path());
  }
}
