package io.github.fastfields.report.model;

import io.github.fastfields.transformers.model.Reason;
import org.jspecify.annotations.Nullable;

/**
 * The calls of Unsafe that runs noted at one place, with one cause and one result.
 *
 * @param index the site's index in its class, or {@link #NO_SITE}
 * @param cause why supported API was not enough, or else what is worth knowing of the access. It is
 *     null where the call was noted only because it has no rewritten site.
 * @param subject the field, array type or memory that was accessed; empty if that is not known
 * @param calledFrom a sample of the caller one frame up, as a stack trace prints it
 * @param jvms in how many JVMs this place had this cause, whatever the subject
 */
public record Call(
    CodeLocation at,
    int index,
    @Nullable Reason cause,
    String subject,
    End end,
    @Nullable String calledFrom,
    long count,
    int jvms) {

  /** The index of a call by reflection, by a handle or from an unchanged class. */
  public static final int NO_SITE = -1;

  /** The class of the calls that came too fast for the runtime to look up each one's caller. */
  public static final String UNSEEN_CALLER = "sun.misc.Unsafe";

  /** What became of a call. */
  public enum End {
    /** It passed the checks that supported API would make. */
    CHECKED,
    ON_UNSAFE,
    /** On Unsafe, because {@code permit=} allowed it. */
    PERMITTED,
    REFUSED
  }

  /** Empty if it has no cause. */
  public String causeCode() {
    return cause == null ? "" : cause.code();
  }

  /** Whether the runtime found that supported API cannot make it. */
  public boolean isLastResort() {
    return cause != null && end != End.CHECKED;
  }
}
