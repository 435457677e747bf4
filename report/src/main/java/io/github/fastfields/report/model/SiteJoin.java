package io.github.fastfields.report.model;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Gives each site what a run noted at it. */
final class SiteJoin {
  /** Two versions of a class may have different instructions at one index. */
  private record Key(String instruction, int index) {}

  private final Map<Key, List<Run.Link>> links;
  private final Map<Key, List<Call>> calls;
  private final Map<Key, Set<String>> origins = new HashMap<>();

  private SiteJoin(List<Site> sites, Run run) {
    links =
        run.links().stream()
            .collect(groupingBy(link -> new Key(link.at().instruction(), link.index())));
    calls =
        run.calls().stream()
            .collect(groupingBy(call -> new Key(call.at().instruction(), call.index())));
    sites.forEach(
        site -> origins.computeIfAbsent(keyOf(site), unused -> new HashSet<>()).add(site.origin()));
  }

  static List<AssessedSite> of(List<Site> sites, @Nullable Run run, List<Input> inputs) {
    if (run != null) {
      return sites.stream().map(new SiteJoin(sites, run)::join).toList();
    }
    Set<String> withInternalApi =
        inputs.stream()
            .filter(input -> input.flags().contains(Assessment.INTERNAL_API))
            .map(Input::origin)
            .collect(toSet());
    return sites.stream()
        .map(site -> AssessedSite.scanned(site, withInternalApi.contains(site.origin())))
        .toList();
  }

  private AssessedSite join(Site site) {
    List<Run.Link> ownLinks = at(site, links, Run.Link::at);
    List<Call> ownCalls = at(site, calls, Call::at);
    return new AssessedSite(
        site,
        !ownLinks.isEmpty() || !ownCalls.isEmpty(),
        ownLinks.stream().flatMap(link -> link.met().stream()).distinct().sorted().toList(),
        ownLinks.stream().anyMatch(Run.Link::overflowed),
        ownCalls,
        false);
  }

  /** Stored reports may give a call no origin. It then belongs to every copy of its class. */
  private <T> List<T> at(Site site, Map<Key, List<T>> noted, Function<T, CodeLocation> location) {
    Key key = keyOf(site);
    Set<String> copies = origins.getOrDefault(key, Set.of());
    return noted.getOrDefault(key, List.of()).stream()
        .filter(
            each -> {
              String origin = location.apply(each).origin();
              return site.rule() == RuleId.UNSAFE
                  && (origin.equals(site.origin()) || !copies.contains(origin));
            })
        .toList();
  }

  private static Key keyOf(Site site) {
    return new Key(CodeLocation.of(site).instruction(), site.index());
  }
}
