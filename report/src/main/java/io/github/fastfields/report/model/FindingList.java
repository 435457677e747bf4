package io.github.fastfields.report.model;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import io.github.fastfields.report.text.Permit;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes one list of findings from a report's sites, notices, failures and run. */
final class FindingList {
  /** Ties are broken by every component, so the order of arrival never shows. */
  private static final Comparator<Finding> ORDER =
      comparing(Finding::at, CodeLocation.ORDER)
          .thenComparing(finding -> finding.reason().code())
          .thenComparing(Finding::toString);

  /** The notice of a jar whose copy of the runtime can lose data, with the agent or without. */
  private static final String FIRST_RUNTIME = "first-runtime";

  private static final String INDIRECTLY =
      "Unsafe was called by reflection, by a handle or from an unchanged class";
  private static final Reason RAN_ON_UNSAFE =
      new Reason(
          "safety-net",
          INDIRECTLY + ".",
          "Run with strict=true, and the report tells whether it needs a permit.");
  private static final Reason CHECKED =
      new Reason(
          "served-call", INDIRECTLY + ", and the agent checked the access.", "Keep the agent.");
  private static final Reason REFUSED =
      new Reason(
          "refused-call",
          INDIRECTLY + ", and the JDK refused it.",
          "Run the agent without strict=true, and list it before any other agent.");

  private final @Nullable Run run;
  private final List<Finding> findings = new ArrayList<>();

  /** The instructions that a run has reached, and that have a finding already. */
  private final Set<String> reached = new HashSet<>();

  private FindingList(@Nullable Run run) {
    this.run = run;
  }

  static List<Finding> of(
      List<Input> inputs, List<AssessedSite> sites, List<Failure> failures, @Nullable Run run) {
    FindingList list = new FindingList(run);
    if (run != null) {
      list.addCallsWithCause(sites, run);
      list.addCallsWithoutSite(sites, run);
    }
    sites.forEach(list::addIfUnreached);
    inputs.forEach(input -> input.notices().forEach(notice -> list.add(input, notice)));
    failures.stream().filter(FindingList::mayHideUnsafe).forEach(list::add);
    list.findings.sort(ORDER);
    return list.findings;
  }

  private void addCallsWithCause(List<AssessedSite> sites, Run run) {
    Map<Call, Site> siteOf = new HashMap<>();
    sites.forEach(at -> at.calls().forEach(call -> siteOf.putIfAbsent(call, at.site())));
    // A probable bug's text names the types of its field, so each field is a finding of its own.
    record Alike(
        CodeLocation at, @Nullable Site site, String cause, boolean isLastResort, String field) {}
    Map<Alike, List<Call>> groups = new HashMap<>();
    for (Call call : run.calls()) {
      if (call.cause() != null && !Causes.onlyNeedsNativeAccess(call)) {
        Site site = siteOf.get(call);
        String field = call.causeCode().equals(Causes.PROBABLE_BUG) ? call.subject() : "";
        Alike key =
            new Alike(
                site == null ? call.at() : CodeLocation.of(site),
                site,
                call.causeCode(),
                call.isLastResort(),
                field);
        groups.computeIfAbsent(key, unused -> new ArrayList<>()).add(call);
      }
    }
    groups.forEach((key, calls) -> addCalls(key.at(), key.site(), calls));
  }

  private void addCalls(CodeLocation at, @Nullable Site site, List<Call> calls) {
    Reason cause = requireNonNull(calls.get(0).cause());
    if (!calls.get(0).isLastResort()) {
      findings.add(
          new Finding(Finding.Category.CALL, Basis.IN_THIS_RUN, at, site, cause, null, calls));
      return;
    }
    boolean takesPermit = Causes.takesPermit(calls.get(0));
    boolean permitted =
        takesPermit && calls.stream().allMatch(call -> call.end() == Call.End.PERMITTED);
    Basis basis = permitted ? Basis.PERMITTED : Basis.NO_SUPPORTED_API;
    String permit = takesPermit ? permitFor(cause, at) : null;
    findings.add(new Finding(Finding.Category.LAST_RESORT, basis, at, site, cause, permit, calls));
    reached.add(at.instruction());
  }

  /** A kept site that ran is seen as a call with no rewritten site. */
  private void addCallsWithoutSite(List<AssessedSite> sites, Run run) {
    Map<String, Site> kept = new HashMap<>();
    sites.stream()
        .filter(AssessedSite::isKept)
        .forEach(at -> kept.putIfAbsent(CodeLocation.of(at.site()).instruction(), at.site()));
    Set<String> tookLastResort = Set.copyOf(reached);
    for (Call call : run.calls()) {
      String instruction = call.at().instruction();
      if (call.cause() == null
          && (call.end() == Call.End.REFUSED || !tookLastResort.contains(instruction))) {
        add(call, kept.get(instruction));
        reached.add(instruction);
      }
    }
  }

  private void add(Call call, @Nullable Site site) {
    CodeLocation at = site == null ? call.at() : CodeLocation.of(site);
    String permit = call.end() == Call.End.CHECKED ? null : permitForCleaner(at);
    Reason reason =
        switch (call.end()) {
          case CHECKED -> CHECKED;
          case ON_UNSAFE, PERMITTED -> permit == null ? RAN_ON_UNSAFE : Causes.INVOKE_CLEANER;
          case REFUSED -> REFUSED;
        };
    Basis basis =
        switch (call.end()) {
          case CHECKED -> Basis.IN_THIS_RUN;
          case ON_UNSAFE, PERMITTED -> permit == null ? Basis.NOT_OBSERVED : Basis.NO_SUPPORTED_API;
          case REFUSED -> Basis.NO_SUPPORTED_API;
        };
    findings.add(
        new Finding(Finding.Category.CALL, basis, at, site, reason, permit, List.of(call)));
  }

  private void addIfUnreached(AssessedSite site) {
    Reason obstacle = site.obstacle();
    CodeLocation at = CodeLocation.of(site.site());
    if (obstacle == null || reached.contains(at.instruction())) {
      return;
    }
    Basis basis = Basis.NO_SUPPORTED_API;
    if (run != null && !site.reached()) {
      boolean wouldBeSeen =
          !site.isKept()
              || (run.has(Run.Trait.SEES_INDIRECT_CALLS)
                  && !site.isLeftOnUnsafe()
                  && !run.unwatched().contains(at.operation()));
      basis = wouldBeSeen ? Basis.NOT_REACHED : Basis.NOT_OBSERVED;
    }
    findings.add(
        new Finding(
            Finding.Category.SITE,
            basis,
            at,
            site.site(),
            obstacle,
            permitForCleaner(at),
            List.of()));
  }

  private void add(Input input, Input.Notice notice) {
    CodeLocation at = CodeLocation.ofClass(input.origin(), notice.className(), notice.members());
    Finding.Category kind =
        notice.reason().survivesDeny() ? Finding.Category.REMARK : Finding.Category.NOTICE;
    findings.add(
        new Finding(
            kind, basisOf(input, notice.reason()), at, null, notice.reason(), null, List.of()));
  }

  /** A run lists the calls that a notice only suspects, so there the notice needs no fix itself. */
  private Basis basisOf(Input input, Reason notice) {
    if (notice.survivesDeny()) {
      return Basis.UNTIL_REMOVAL;
    }
    if (notice.code().equals(Input.Notice.NOT_SOUGHT.code())) {
      return Basis.NOT_OBSERVED;
    }
    if (run == null || notice.code().equals(FIRST_RUNTIME)) {
      return Basis.NO_SUPPORTED_API;
    }
    if (!notice.code().equals(Input.Notice.BY_REFLECTION.code())
        || run.calls().stream()
            .anyMatch(
                call ->
                    call.index() == Call.NO_SITE && call.at().origin().equals(input.origin()))) {
      return Basis.IN_THIS_RUN;
    }
    return run.has(Run.Trait.SEES_INDIRECT_CALLS) && run.unwatched().isEmpty()
        ? Basis.NOT_REACHED
        : Basis.NOT_OBSERVED;
  }

  /** Only a class that other rules alone failed on has all its calls of Unsafe listed. */
  private static boolean mayHideUnsafe(Failure failure) {
    return failure.rulesLeftOut().isEmpty() || failure.rulesLeftOut().contains(RuleId.UNSAFE);
  }

  private void add(Failure failure) {
    Reason reason = new Reason(Finding.UNREADABLE, failure.cause(), failure.remedy());
    CodeLocation at = CodeLocation.ofClass(failure.origin(), failure.className(), "");
    findings.add(
        new Finding(Finding.Category.FAILURE, Basis.NOT_READ, at, null, reason, null, List.of()));
  }

  private @Nullable String permitForCleaner(CodeLocation at) {
    return at.operation().equals(Causes.CLEANER) ? permitFor(Causes.INVOKE_CLEANER, at) : null;
  }

  /**
   * An unseen caller may be any class. The name of folded classes ends in a wildcard, which stays.
   */
  private String permitFor(Reason cause, CodeLocation at) {
    String name = at.className();
    if (name.equals(Call.UNSEEN_CALLER)) {
      return cause.code();
    }
    return run != null && run.folded().patterns().contains(name)
        ? Permit.entry(cause.code(), name.substring(0, name.length() - 1)) + "*"
        : Permit.entry(cause.code(), name);
  }
}
