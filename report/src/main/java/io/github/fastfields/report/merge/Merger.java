package io.github.fastfields.report.merge;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Joins reports. It keeps each distinct site once, so memory does not grow with their number. */
public final class Merger {
  private record SiteIdentity(
      String jar,
      String className,
      String method,
      String descriptor,
      int line,
      RuleId rule,
      int index) {}

  private record Candidate(Site site, boolean fromRun) {}

  /**
   * A run knows more of a site than a scan, and a run that rewrote it more than one that did not.
   */
  private static final Comparator<Candidate> BEST_FIRST =
      Comparator.comparing((Candidate each) -> !each.fromRun())
          .thenComparing(each -> each.site().outcome() == Outcome.KEPT)
          .thenComparing(each -> each.site().decision().toString());

  private final SameJar jars = new SameJar();
  private final Map<String, Input> inputs = new HashMap<>();
  private final Map<SiteIdentity, Candidate> sites = new HashMap<>();
  private final Set<Failure> failures = new HashSet<>();
  private final RunMerger runs = new RunMerger();

  public void add(Report report) {
    UnaryOperator<String> keyOf = jars.keysFor(report);
    for (Input input : report.inputs()) {
      inputs.merge(keyOf.apply(input.origin()), input, Merger::united);
    }
    for (Site site : report.sites()) {
      SiteIdentity identity =
          new SiteIdentity(
              keyOf.apply(site.origin()),
              site.className(),
              site.method(),
              site.descriptor(),
              site.line(),
              site.rule(),
              site.index());
      Candidate candidate = new Candidate(site, report.run() != null);
      sites.merge(identity, candidate, Merger::better);
    }
    report.failures().forEach(failure -> failures.add(moved(failure, keyOf)));
    if (report.run() != null) {
      runs.add(report.run(), keyOf);
    }
  }

  private static Candidate better(Candidate one, Candidate other) {
    boolean alike =
        one.fromRun() == other.fromRun() && one.site().decision().equals(other.site().decision());
    return alike || BEST_FIRST.compare(one, other) <= 0 ? one : other;
  }

  private static Input united(Input one, Input other) {
    return new Input(
        one.origin(),
        Stream.of(one.coordinates(), other.coordinates())
            .filter(Objects::nonNull)
            .sorted()
            .findFirst()
            .orElse(null),
        Stream.concat(one.flags().stream(), other.flags().stream()).distinct().toList(),
        Stream.concat(one.notices().stream(), other.notices().stream()).distinct().toList());
  }

  private static Failure moved(Failure failure, UnaryOperator<String> origin) {
    return new Failure(
        origin.apply(failure.origin()), failure.className(), failure.cause(), failure.remedy());
  }

  public Report result() {
    List<Input> allInputs = new ArrayList<>();
    inputs.forEach(
        (jar, input) ->
            allInputs.add(
                new Input(
                    jars.originOf(jar), input.coordinates(), input.flags(), input.notices())));
    List<Site> allSites = new ArrayList<>();
    sites.forEach(
        (at, best) ->
            allSites.add(
                new Site(
                    jars.originOf(at.jar()),
                    at.className(),
                    at.method(),
                    at.descriptor(),
                    best.site().sourceFile(),
                    at.line(),
                    at.rule(),
                    at.index(),
                    best.site().decision())));
    List<Failure> allFailures = failures.stream().map(each -> moved(each, jars::originOf)).toList();
    return new Report(allInputs, allSites, allFailures, runs.result(jars::originOf));
  }
}
