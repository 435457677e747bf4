package io.github.fastfields.agent.report;

import io.github.fastfields.agent.host.AgentHost;
import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.agent.host.Permits;
import io.github.fastfields.agent.host.SafetyNet;
import io.github.fastfields.agent.host.SiteLogs;
import io.github.fastfields.agent.host.SiteRegister;
import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.model.Run.Trait;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.SiteLog;
import io.github.fastfields.runtime.host.SiteName;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Gathers what the agent's parts have seen so far into a report. */
final class Observation {
  private final SiteRegister sites;
  private final AgentHost host;
  private final SafetyNet net;

  /** Tells this JVM from all others, whose process ids and host names may be the same. */
  private final String id =
      Long.toHexString(System.currentTimeMillis())
          + "-"
          + Long.toHexString(new Random().nextLong());

  Observation(SiteRegister sites, AgentHost host, SafetyNet net) {
    this.sites = sites;
    this.host = host;
    this.net = net;
  }

  Report report(AgentOptions options, boolean finished) {
    List<Run.Link> links = new ArrayList<>();
    List<Call> calls = new ArrayList<>();
    Set<String> unwatched = new TreeSet<>();
    Map<Cause, Set<String>> callers = new HashMap<>();
    for (SiteLog site : host.logs().all()) {
      SiteName name = site.name();
      CodeLocation at = SiteLogs.locationOf(site);
      if (name.index() != Call.NO_SITE) {
        links.add(new Run.Link(at, name.index(), List.copyOf(site.met()), site.overflowed()));
      } else if (site.overflowed()) {
        unwatched.add(name.operation());
      }
      long indirect = site.calls().sum();
      if (indirect > 0) {
        calls.add(new Call(at, Call.NO_SITE, null, "", Call.End.CHECKED, null, indirect, 1));
      }
      for (SiteLog.Tally use : site.tallies()) {
        Reason cause = new Reason(use.cause().code(), use.text(), use.cause().remedy());
        calls.add(
            new Call(
                at,
                name.index(),
                cause,
                use.subject(),
                endOf(use, options),
                use.calledFrom(),
                // A report may be written just before the first is counted.
                Math.max(use.count().sum(), 1),
                1));
        callers.computeIfAbsent(use.cause(), unused -> new HashSet<>()).add(name.className());
      }
    }
    // The patterns are read last, so that they cover every name above.
    List<Site> listed = sites.sites();
    Run.Folded folded = sites.folded();
    List<String> patterns =
        Stream.of(folded.patterns(), host.logs().patterns())
            .flatMap(List::stream)
            .distinct()
            .toList();
    List<Permits.Grant> given = options.permits().entries();
    Run run =
        new Run(
            List.of(id),
            1,
            setup(options, finished),
            links,
            calls,
            List.copyOf(unwatched),
            given.stream().map(Permits.Grant::text).toList(),
            given.stream()
                .filter(entry -> !mayBeUsed(entry, callers, patterns))
                .map(Permits.Grant::text)
                .toList(),
            new Run.Folded(patterns, folded.classes()));
    return new Report(sites.inputs(), listed, sites.failures(), run)
        .madeWith(options.rewriting().rules());
  }

  /** Any entry for a cause may have been that of a folded class or an unseen caller. */
  private static boolean mayBeUsed(
      Permits.Grant entry, Map<Cause, Set<String>> callers, List<String> folded) {
    return callers.entrySet().stream()
        .anyMatch(
            each ->
                each.getValue().stream()
                    .anyMatch(
                        name ->
                            entry.covers(
                                each.getKey(),
                                folded.contains(name) || name.equals(Call.UNSEEN_CALLER)
                                    ? entry.pattern()
                                    : name)));
  }

  private static Call.End endOf(SiteLog.Tally use, AgentOptions options) {
    return switch (use.fate()) {
      case NOTED -> Call.End.CHECKED;
      case ON_UNSAFE -> Call.End.ON_UNSAFE;
      case ON_INTERNAL_BACK_END -> options.strict() ? Call.End.PERMITTED : Call.End.ON_UNSAFE;
      case REFUSED -> Call.End.REFUSED;
    };
  }

  private Run.Setup setup(AgentOptions options, boolean finished) {
    String mode = net.modeOfJdk();
    boolean link = options.link() || net.needsEverySiteLinked();
    Set<Trait> traits =
        Trait.allThat(
            trait ->
                switch (trait) {
                  case STRICT -> options.strict();
                  case LINK -> link;
                  case SAFETY_NET -> net.isOpen();
                  case SEES_INDIRECT_CALLS -> net.notesCallers();
                  case NATIVE_ACCESS -> isNativeAccessEnabled();
                  case DENY_OVERRIDDEN -> net.overridesDeny();
                  case UNFINISHED -> !finished;
                });
    return new Run.Setup(Runtime.version().toString(), mode, traits);
  }

  private static boolean isNativeAccessEnabled() {
    try {
      Module agent = Observation.class.getModule();
      return (Boolean) Module.class.getMethod("isNativeAccessEnabled").invoke(agent);
    } catch (ReflectiveOperationException beforeJdk22) {
      return false;
    }
  }
}
