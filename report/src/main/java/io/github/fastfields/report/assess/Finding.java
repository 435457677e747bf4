package io.github.fastfields.report.assess;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that an operator may have to act on, or should know of.
 *
 * @param permit the {@code permit=} entry that allows it, if one does
 * @param reach how often a run reached it; null if no run is known to have
 */
public record Finding(
    Category kind,
    Status status,
    CodeLocation at,
    Reason reason,
    @Nullable String permit,
    @Nullable Reach reach) {

  /** How it was found. */
  public enum Category {
    SITE,
    LAST_RESORT,
    CALL,
    NOTICE,
    REMARK,
    FAILURE
  }

  /** What it means for running on supported API alone. The worst comes first. */
  public enum Status {
    IN_THE_WAY("in the way"),
    UNDECIDED("a run must decide"),
    PERMITTED("permitted"),
    PRESENT("present, not reached"),
    NOTED("noted");

    public final String label;

    Status(String label) {
      this.label = label;
    }
  }

  /**
   * What runs saw of a finding.
   *
   * @param calledFrom a sample of the caller one frame up
   */
  public record Reach(long calls, int jvms, @Nullable String calledFrom) {}

  public static final String UNREADABLE = "unreadable-class";

  static final Comparator<Finding> ORDER =
      Comparator.comparing(Finding::at, CodeLocation.ORDER)
          .thenComparing(finding -> finding.reason().code())
          .thenComparing(Finding::toString);

  static final Reason INVOKE_CLEANER =
      new Reason(
          Cause.INVOKE_CLEANER.code(), Cause.INVOKE_CLEANER.text(), Cause.INVOKE_CLEANER.remedy());

  private static final String INDIRECTLY =
      "Unsafe was called by reflection, by a handle or from an unchanged class";
  private static final Reason RAN_ON_UNSAFE =
      new Reason(
          "safety-net",
          INDIRECTLY + ".",
          "Run with strict=true under deny, and the report tells whether it needs a permit.");
  private static final Reason SERVED =
      new Reason("served-call", INDIRECTLY + ", and the runtime served it.", "Keep the agent.");
  private static final Reason REFUSED =
      new Reason(
          "refused-call",
          INDIRECTLY + ", and the JDK refused it.",
          "Run the agent without strict=true, and list it before any other agent.");

  /** A site that needs Unsafe, but was not seen to run. */
  static Finding of(Site site, Reason reason, Status status) {
    CodeLocation at = CodeLocation.of(site);
    return new Finding(Category.SITE, status, at, reason, permitForCleaner(at), null);
  }

  /** The uses of the last resort at one place for one cause. */
  static Finding of(CodeLocation at, List<Run.LastResort> uses) {
    Run.LastResort first = uses.get(0);
    Reach reach =
        new Reach(
            uses.stream().mapToLong(Run.LastResort::count).sum(),
            first.jvms(),
            uses.stream()
                .map(Run.LastResort::calledFrom)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null));
    return new Finding(
        Category.LAST_RESORT,
        uses.stream().allMatch(Run.LastResort::permitted) ? Status.PERMITTED : Status.IN_THE_WAY,
        at,
        reasonOf(first),
        Permit.entry(first.cause(), first.className()),
        reach);
  }

  static Finding of(CodeLocation at, Run.NetCall call) {
    Reach reach = new Reach(call.count(), call.jvms(), null);
    String permit = permitForCleaner(at);
    return switch (call.handling()) {
      case SERVED -> new Finding(Category.CALL, Status.NOTED, at, SERVED, null, reach);
      case REFUSED -> new Finding(Category.CALL, Status.IN_THE_WAY, at, REFUSED, permit, reach);
      case UNSAFE ->
          permit == null
              ? new Finding(Category.CALL, Status.UNDECIDED, at, RAN_ON_UNSAFE, null, reach)
              : new Finding(Category.CALL, Status.IN_THE_WAY, at, INVOKE_CLEANER, permit, reach);
    };
  }

  static Finding of(Input input, Input.Notice notice, @Nullable Run run) {
    CodeLocation at = CodeLocation.ofClass(input.origin(), notice.className(), notice.members());
    Reason reason = notice.reason();
    boolean leaks =
        reason.code().equals(Input.Notice.OFFSETS_MAY_LEAVE.code())
            && !input.flags().contains(Assessment.INTERNAL_API);
    Status inScan =
        leaks ? Status.UNDECIDED : reason.survivesDeny() ? Status.NOTED : Status.IN_THE_WAY;
    Category kind = reason.survivesDeny() ? Category.REMARK : Category.NOTICE;
    Status status = run == null ? inScan : inRun(at.origin(), reason, run);
    return new Finding(kind, status, at, reason, null, null);
  }

  /** A run lists the calls that a notice only suspects, so there the notice is not in the way. */
  private static Status inRun(String origin, Reason reason, Run run) {
    if (!reason.code().equals(Input.Notice.BY_REFLECTION.code())
        || run.netCalls().stream().anyMatch(call -> call.origin().equals(origin))) {
      return Status.NOTED;
    }
    return run.seesIndirectCalls() && run.unwatched().isEmpty() ? Status.PRESENT : Status.UNDECIDED;
  }

  static Finding of(Failure failure) {
    Reason reason = new Reason(UNREADABLE, failure.cause(), failure.remedy());
    CodeLocation at = CodeLocation.ofClass(failure.origin(), failure.className(), "");
    return new Finding(Category.FAILURE, Status.IN_THE_WAY, at, reason, null, null);
  }

  static Reason reasonOf(Run.LastResort use) {
    return new Reason(use.cause(), use.text(), use.remedy());
  }

  /** Of all causes, only this one follows from the method alone. */
  private static @Nullable String permitForCleaner(CodeLocation at) {
    return at.operation().equals(AssessedSite.CLEANER)
        ? Permit.entry(INVOKE_CLEANER.code(), at.className())
        : null;
  }

  public boolean isInTheWay() {
    return status == Status.IN_THE_WAY;
  }

  /** As in "7 calls in 2 of 3 JVMs, such as from a.B.c(B.java:4)"; null if it was not reached. */
  public @Nullable String describeReach(int allJvms) {
    if (reach == null) {
      return null;
    }
    return Words.count(reach.calls(), "call")
        + (allJvms > 1
            ? " in " + Words.number(reach.jvms()) + " of " + Words.count(allJvms, "JVM")
            : "")
        + (reach.calledFrom() == null ? "" : ", such as from " + reach.calledFrom());
  }
}
