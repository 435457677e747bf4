package io.github.fastfields.report.merge;

import io.github.fastfields.report.model.Run;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Adds up runs. A setting holds for the sum only if it held in every JVM. */
final class RunMerger {
  /** As in one JVM, a site that meets generated classes without end lists only so many. */
  private static final int SUBJECT_LIMIT = 1000;

  private static final String OTHERS = "(others)";

  private record SiteOfClass(String className, int index) {}

  /** A place with one cause. Its origin is null where the place is a site. */
  private record CausePlace(
      @Nullable String origin,
      String className,
      int index,
      String method,
      int line,
      String operation,
      String cause) {}

  private record Access(
      String subject, String text, String remedy, boolean refused, boolean permitted) {}

  private record CallPlace(
      String origin,
      String className,
      String method,
      int line,
      String operation,
      Run.Handling handling) {}

  private static final class Totals {
    final Map<Access, Long> accesses = new HashMap<>();

    /** By access, since the callers of one wrapper take the last resort for different reasons. */
    final Map<Access, String> calledFrom = new HashMap<>();

    long calls;
    int jvms;
  }

  private final SortedSet<String> jdks = new TreeSet<>();
  private final SortedSet<String> modes = new TreeSet<>();
  private final Set<String> unwatched = new HashSet<>();
  private final Set<String> permit = new HashSet<>();
  private final Set<String> usedPermit = new HashSet<>();
  private final Map<SiteOfClass, Set<String>> met = new HashMap<>();
  private final Set<SiteOfClass> overflowed = new HashSet<>();
  private final Map<CausePlace, Totals> lastResorts = new HashMap<>();
  private final Map<CallPlace, Totals> calls = new HashMap<>();
  private boolean strict = true;
  private boolean safetyNet = true;
  private boolean nativeAccess = true;
  private boolean link = true;
  private int jvms;

  void add(Run run, UnaryOperator<String> keyOf) {
    jdks.addAll(List.of(run.jdk().split(", ", -1)));
    modes.addAll(List.of(run.unsafeMemoryAccess().split(", ", -1)));
    strict &= run.strict();
    safetyNet &= run.safetyNet();
    nativeAccess &= run.nativeAccessEnabled();
    link &= run.link();
    jvms += run.jvms();
    unwatched.addAll(run.unwatched());
    permit.addAll(run.permit());
    run.permit().stream()
        .filter(entry -> !run.unusedPermit().contains(entry))
        .forEach(usedPermit::add);
    run.links().forEach(this::add);
    Set<CausePlace> counted = new HashSet<>();
    for (Run.LastResort use : run.lastResorts()) {
      String origin =
          use.origin() == null || use.index() != Run.NO_SITE ? null : keyOf.apply(use.origin());
      CausePlace place =
          new CausePlace(
              origin,
              use.className(),
              use.index(),
              use.method(),
              use.line(),
              use.operation(),
              use.cause());
      Totals tally = lastResorts.computeIfAbsent(place, unused -> new Totals());
      tally.jvms += counted.add(place) ? use.jvms() : 0;
      add(use, tally);
    }
    for (Run.NetCall call : run.netCalls()) {
      CallPlace place =
          new CallPlace(
              keyOf.apply(call.origin()),
              call.className(),
              call.method(),
              call.line(),
              call.operation(),
              call.handling());
      Totals tally = calls.computeIfAbsent(place, unused -> new Totals());
      tally.calls += call.count();
      tally.jvms += call.jvms();
    }
  }

  private void add(Run.Link link) {
    SiteOfClass site = new SiteOfClass(link.className(), link.index());
    Set<String> subjects = met.computeIfAbsent(site, unused -> new HashSet<>());
    for (String subject : link.met()) {
      subjects.add(
          subjects.size() < SUBJECT_LIMIT || subjects.contains(subject) ? subject : OTHERS);
    }
    if (link.overflowed()) {
      overflowed.add(site);
    }
  }

  private static void add(Run.LastResort use, Totals tally) {
    Access access =
        new Access(use.subject(), use.text(), use.remedy(), use.refused(), use.permitted());
    if (tally.accesses.size() >= SUBJECT_LIMIT && !tally.accesses.containsKey(access)) {
      access = new Access(OTHERS, use.text(), use.remedy(), use.refused(), use.permitted());
    }
    tally.accesses.merge(access, use.count(), Long::sum);
    String sample = use.calledFrom();
    if (sample != null) {
      tally.calledFrom.merge(access, sample, BinaryOperator.minBy(Comparator.naturalOrder()));
    }
  }

  /** Null if no run was added. */
  @Nullable Run result(UnaryOperator<String> originOf) {
    if (jdks.isEmpty()) {
      return null;
    }
    List<Run.Link> links = new ArrayList<>();
    met.forEach(
        (at, subjects) ->
            links.add(
                new Run.Link(
                    at.className(), at.index(), List.copyOf(subjects), overflowed.contains(at))));
    List<Run.LastResort> uses = new ArrayList<>();
    lastResorts.forEach((at, tally) -> addUses(at, tally, originOf, uses));
    List<Run.NetCall> callers = new ArrayList<>();
    calls.forEach(
        (at, tally) ->
            callers.add(
                new Run.NetCall(
                    originOf.apply(at.origin()),
                    at.className(),
                    at.method(),
                    at.line(),
                    at.operation(),
                    tally.calls,
                    at.handling(),
                    tally.jvms)));
    return new Run(
        String.join(", ", jdks),
        String.join(", ", modes),
        strict,
        safetyNet,
        nativeAccess,
        links,
        uses,
        callers,
        List.copyOf(unwatched),
        link,
        List.copyOf(permit),
        permit.stream().filter(entry -> !usedPermit.contains(entry)).toList(),
        jvms);
  }

  private static void addUses(
      CausePlace at, Totals tally, UnaryOperator<String> originOf, List<Run.LastResort> uses) {
    String origin = at.origin() == null ? null : originOf.apply(at.origin());
    tally.accesses.forEach(
        (access, count) ->
            uses.add(
                new Run.LastResort(
                    at.className(),
                    at.index(),
                    at.method(),
                    at.line(),
                    at.operation(),
                    access.subject(),
                    at.cause(),
                    access.text(),
                    access.remedy(),
                    count,
                    access.refused(),
                    access.permitted(),
                    origin,
                    tally.calledFrom.get(access),
                    tally.jvms)));
  }
}
