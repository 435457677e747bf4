package io.github.fastfields.report.model;

import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Something that an operator may have to act on, or should know of.
 *
 * @param site the site there, if there is one
 * @param permit the {@code permit=} entry that allows it, if one does
 * @param calls what runs saw of it; empty if none is known to have reached it
 */
public record Finding(
    Category kind,
    Basis basis,
    CodeLocation at,
    @Nullable Site site,
    Reason reason,
    @Nullable String permit,
    List<Call> calls) {

  /** How it was found. */
  public enum Category {
    SITE,
    LAST_RESORT,
    CALL,
    NOTICE,
    REMARK,
    FAILURE
  }

  public static final String UNREADABLE = "unreadable-class";

  private static final int MOST_SUBJECTS = 5;

  public State state() {
    return basis.state;
  }

  public boolean needsFix() {
    return state() == State.NEEDS_A_FIX;
  }

  public boolean isProbableBug() {
    return reason.code().equals(Causes.PROBABLE_BUG);
  }

  /** Whether it is at one instruction, and not about a class as a whole. */
  public boolean isInstruction() {
    return kind == Category.SITE || kind == Category.LAST_RESORT || kind == Category.CALL;
  }

  public long count() {
    return calls.stream().mapToLong(Call::count).sum();
  }

  public int jvms() {
    return calls.stream().mapToInt(Call::jvms).max().orElse(0);
  }

  public @Nullable String calledFrom() {
    return calls.stream().map(Call::calledFrom).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** The first few fields, array types or memory that its calls accessed; null if none is known. */
  public @Nullable String subjects() {
    List<String> all =
        calls.stream().map(Call::subject).filter(name -> !name.isEmpty()).distinct().toList();
    int shown = Math.min(all.size(), MOST_SUBJECTS);
    String more = shown < all.size() ? " and " + Words.number(all.size() - shown) + " more" : "";
    return all.isEmpty() ? null : String.join(", ", all.subList(0, shown)) + more;
  }

  /**
   * As in "7 calls on byte[] in 2 of 3 JVMs, such as from a.B.c(B.java:4)"; null if not reached.
   */
  public @Nullable String describeReach(int allJvms) {
    if (calls.isEmpty()) {
      return null;
    }
    return Words.count(count(), "call")
        + (subjects() == null ? "" : " on " + subjects())
        + (allJvms > 1 ? " in " + Words.number(jvms()) + " of " + Words.count(allJvms, "JVM") : "")
        + (calledFrom() == null ? "" : ", such as from " + calledFrom());
  }
}
