package io.github.fastfields.transformers.rules.unsafe.offset;

/**
 * A value that {@link KnownValues} could work out.
 *
 * @param type the internal name of a class, for every kind but a string
 * @param text a string's value or a field's name
 */
public record Known(Kind kind, String type, String text) {
  /** The steps on the way from a name to an offset. */
  public enum Kind {
    CLASS,
    STRING,
    /** A {@code java.lang.reflect.Field}. */
    FIELD,
    /** What {@code objectFieldOffset} gives for a field. */
    OFFSET
  }

  boolean isSameAs(Known other) {
    return kind == other.kind && type.equals(other.type) && text.equals(other.text);
  }
}
