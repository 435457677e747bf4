package io.github.fastfields.transformers.model;

import org.jspecify.annotations.Nullable;

/**
 * What a rule decided about one instruction.
 *
 * @param operation what the instruction does, such as {@code getIntVolatile}; never a line or name
 *     that changes from build to build, since baselines match on it
 * @param field the field that it touches, as {@code pkg.Type.name}, where that is known
 * @param before the code as it was, as one Java-like line
 * @param after the code as rewritten, as one Java-like line; null if it was kept
 */
public record Decision(
    Outcome outcome,
    String operation,
    @Nullable String field,
    String before,
    @Nullable String after,
    @Nullable Reason reason) {

  public static Decision direct(
      String operation, @Nullable String field, String before, String after) {
    return new Decision(Outcome.DIRECT, operation, field, before, after, null);
  }

  public static Decision linked(
      String operation, @Nullable String field, String before, String after) {
    return new Decision(Outcome.LINKED, operation, field, before, after, null);
  }

  public static Decision kept(
      String operation, @Nullable String field, String before, Reason reason) {
    return new Decision(Outcome.KEPT, operation, field, before, null, reason);
  }

  /** This decision, or with an obstacle, that the site is kept for that reason. */
  public Decision unless(@Nullable Reason obstacle) {
    return obstacle == null ? this : kept(operation, field, before, obstacle);
  }
}
