package io.github.fastfields.transformers.rules.unsafe;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value on the way from a class and a field's name to that field's offset.
 *
 * @param type the internal name of a class, for every kind but a string
 * @param text a string's value or a field's name
 * @param proven whether it has this value on every path. If not it is a guess, to be checked at run
 *     time.
 * @param holder the class from whose static field it was read, if that is the same on every path
 */
public record ResolvedValue(
    Meaning kind, String type, String text, boolean proven, @Nullable String holder) {
  /** What the value is at run time. */
  public enum Meaning {
    CLASS,
    STRING,
    /** A {@code java.lang.reflect.Field}. */
    FIELD,
    /** What {@code objectFieldOffset} gives for a field. */
    OFFSET
  }

  public boolean isProven(Meaning expected) {
    return proven && kind == expected;
  }

  ResolvedValue provenOnlyIf(boolean condition) {
    return new ResolvedValue(kind, type, text, proven && condition, holder);
  }

  ResolvedValue heldBy(@Nullable String className) {
    return new ResolvedValue(kind, type, text, proven, className);
  }

  /** What is known where two paths meet, or null if they disagree. */
  @Nullable ResolvedValue meet(ResolvedValue other) {
    if (kind != other.kind || !type.equals(other.type) || !text.equals(other.text)) {
      return null;
    }
    return provenOnlyIf(other.proven).heldBy(Objects.equals(holder, other.holder) ? holder : null);
  }
}
