package io.github.fastfields.report;

import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.CodeLocation;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.model.Run.Trait;
import io.github.fastfields.transformers.model.Reason;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.LongBinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Adds up runs by key. Where a report holds a run that was added before, the larger of two counts
 * stands: that counts no call twice, and loses none that only one of them has.
 */
final class RunMerger {
  /** As in one JVM, a site that meets generated classes without end lists only so many. */
  private static final int SUBJECT_LIMIT = 1000;

  private static final String OTHERS = "(others)";

  private record SiteKey(CodeLocation at, int index) {}

  private record CauseKey(CodeLocation at, int index, String cause) {}

  private record AccessKey(String subject, @Nullable Reason cause, Call.End end) {}

  private final Set<String> ids = new HashSet<>();
  private final SortedSet<String> jdks = new TreeSet<>();
  private final SortedSet<String> modes = new TreeSet<>();
  private final Set<String> unwatched = new HashSet<>();
  private final Set<String> permit = new HashSet<>();
  private final Set<String> usedPermit = new HashSet<>();
  private final Set<String> foldedInto = new HashSet<>();
  private final Map<SiteKey, Run.Link> links = new HashMap<>();
  private final Map<CauseKey, Map<AccessKey, Call>> calls = new HashMap<>();
  private final Map<CauseKey, Long> jvmsAt = new HashMap<>();
  private Set<Trait> traits = Trait.allThat(trait -> !trait.isWarning());
  private long foldedClasses;
  private int jvms;

  void add(Run run, UnaryOperator<String> originOf) {
    int unseen = (int) run.ids().stream().filter(id -> !ids.contains(id)).count();
    boolean isNew = unseen == run.ids().size();
    LongBinaryOperator total = isNew ? Long::sum : Math::max;
    ids.addAll(run.ids());
    jvms += isNew ? run.jvms() : unseen;
    jdks.addAll(List.of(run.setup().jdk().split(", ", -1)));
    modes.addAll(List.of(run.setup().unsafeMemoryAccess().split(", ", -1)));
    Set<Trait> before = traits;
    traits =
        Trait.allThat(
            trait ->
                trait.isWarning()
                    ? before.contains(trait) || run.has(trait)
                    : before.contains(trait) && run.has(trait));
    unwatched.addAll(run.unwatched());
    permit.addAll(run.permit());
    run.permit().stream()
        .filter(entry -> !run.unusedPermit().contains(entry))
        .forEach(usedPermit::add);
    foldedInto.addAll(run.folded().patterns());
    foldedClasses = total.applyAsLong(foldedClasses, run.folded().classes());
    for (Run.Link link : run.links()) {
      CodeLocation at = link.at().in(originOf.apply(link.at().origin()));
      links.merge(
          new SiteKey(at, link.index()),
          new Run.Link(at, link.index(), link.met(), link.overflowed()),
          RunMerger::united);
    }
    Set<CauseKey> counted = new HashSet<>();
    for (Call call : run.calls()) {
      CauseKey key =
          new CauseKey(
              call.at().in(originOf.apply(call.at().origin())),
              call.index(),
              call.cause() == null ? call.end().name() : call.causeCode());
      if (counted.add(key)) {
        jvmsAt.merge(key, (long) call.jvms(), total::applyAsLong);
      }
      Map<AccessKey, Call> accesses = calls.computeIfAbsent(key, unused -> new HashMap<>());
      AccessKey access = new AccessKey(call.subject(), call.cause(), call.end());
      boolean fits = accesses.size() < SUBJECT_LIMIT || accesses.containsKey(access);
      accesses.merge(
          fits ? access : new AccessKey(OTHERS, call.cause(), call.end()),
          call,
          (one, other) -> united(one, other, total));
    }
  }

  private static Run.Link united(Run.Link one, Run.Link other) {
    Set<String> met = new HashSet<>(one.met());
    other
        .met()
        .forEach(
            subject ->
                met.add(met.size() < SUBJECT_LIMIT || met.contains(subject) ? subject : OTHERS));
    return new Run.Link(
        one.at(), one.index(), List.copyOf(met), one.overflowed() || other.overflowed());
  }

  private static Call united(Call one, Call other, LongBinaryOperator total) {
    String sample =
        Stream.of(one.calledFrom(), other.calledFrom())
            .filter(Objects::nonNull)
            .sorted()
            .findFirst()
            .orElse(null);
    return new Call(
        one.at(),
        one.index(),
        one.cause(),
        one.subject(),
        one.end(),
        sample,
        total.applyAsLong(one.count(), other.count()),
        one.jvms());
  }

  /** Null if no run was added. */
  @Nullable Run result() {
    if (jdks.isEmpty()) {
      return null;
    }
    List<Call> all = new ArrayList<>();
    calls.forEach(
        (key, accesses) ->
            accesses.forEach(
                (access, sum) ->
                    all.add(
                        new Call(
                            key.at(),
                            key.index(),
                            access.cause(),
                            access.subject(),
                            access.end(),
                            sum.calledFrom(),
                            sum.count(),
                            jvmsAt.getOrDefault(key, 1L).intValue()))));
    return new Run(
        List.copyOf(ids),
        jvms,
        new Run.Setup(String.join(", ", jdks), String.join(", ", modes), traits),
        List.copyOf(links.values()),
        all,
        List.copyOf(unwatched),
        List.copyOf(permit),
        permit.stream().filter(entry -> !usedPermit.contains(entry)).toList(),
        new Run.Folded(List.copyOf(foldedInto), foldedClasses));
  }
}
