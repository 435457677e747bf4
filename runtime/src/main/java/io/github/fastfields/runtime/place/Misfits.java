package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Backend;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.JdkModules;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Judges an access that is not of one whole field in that field's type. Some are meant: a {@code
 * long} over two floats, or the bits of a reference read as an address. Others show that a library
 * assumes a layout that this JDK does not have, and those are probable bugs.
 */
final class Misfits {
  private Misfits() {}

  /** For an access that begins where a field does; null if it fits. */
  static @Nullable Cause atField(Field field, long offset, Operation operation) {
    ValueType accessed = operation.type();
    ValueType stored = ValueType.of(field.getType());
    if ((accessed == ValueType.REFERENCE) != (stored == ValueType.REFERENCE)) {
      boolean readsAddress = stored == ValueType.REFERENCE && !operation.action().writes();
      return readsAddress ? Cause.ILL_TYPED : Cause.PROBABLE_BUG;
    } else if (accessed.primitiveSize() == stored.primitiveSize()) {
      return null;
    }
    Class<?> holder = field.getDeclaringClass();
    // A library knows the widths of its own fields, but the JDK's change between releases.
    Cause otherwise =
        JdkModules.contain(holder.getModule())
            ? Cause.PROBABLE_BUG
            : Cause.NOT_ONE_FIELD_OR_ELEMENT;
    return Modifier.isStatic(field.getModifiers())
        ? otherwise
        : elsewhere(holder, offset, operation, otherwise);
  }

  /** For any other access in an instance of a class. */
  static Cause elsewhere(Class<?> type, long offset, Operation operation, Cause otherwise) {
    Field damaged = operation.action().writes() ? referenceUnder(type, offset, operation) : null;
    if (damaged == null) {
      return otherwise;
    }
    return Environment.current().backend.isFlat(damaged) ? Cause.FLAT_FIELD : Cause.PROBABLE_BUG;
  }

  /**
   * A probable bug as a sentence with both types. {@code field} begins at the offset, if any does.
   */
  static String explain(Class<?> type, @Nullable Field field, long offset, Operation operation) {
    Field damaged = operation.action().writes() ? referenceUnder(type, offset, operation) : null;
    Field hit = Objects.requireNonNull(damaged == null ? field : damaged);
    ValueType accessed = operation.type();
    return (accessed == ValueType.REFERENCE
            ? "A reference"
            : "A value of type " + accessed.javaType())
        + (operation.action().writes() ? " is stored over " : " is read from ")
        + Offsets.nameOf(hit)
        + ", a field of type "
        + hit.getType().getTypeName()
        + ".";
  }

  /** An instance field of a reference type that the access covers, in whole or in part. */
  private static @Nullable Field referenceUnder(Class<?> type, long at, Operation operation) {
    Backend backend = Environment.current().backend;
    Field before = null;
    long start = -1;
    for (Class<?> each = type; each != null; each = each.getSuperclass()) {
      for (Field field : Offsets.fieldsOf(each)) {
        long offset = Modifier.isStatic(field.getModifiers()) ? -1 : backend.offsetOf(field);
        if (offset > start && offset <= at) {
          before = field;
          start = offset;
        } else if (offset > Math.max(at, 0)
            && offset < at + ArrayPlace.sizeOf(operation.type())
            && !field.getType().isPrimitive()) {
          return field;
        }
      }
    }
    // A flat field may reach up to the next one.
    return before != null
            && !before.getType().isPrimitive()
            && (at < start + backend.referenceSize() || backend.isFlat(before))
        ? before
        : null;
  }
}
