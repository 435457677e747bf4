package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.memory.Booleans;
import io.github.fastfields.runtime.memory.ForeignMemory;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Copies and fills ranges of primitive arrays and native memory. */
public final class Bulk {
  private Bulk() {}

  /** The place of one end of a range. Throws what Unsafe throws for a wrong one. */
  public static Place check(@Nullable Object base, long offset, long bytes) {
    Place place = base == null ? NativePlace.INSTANCE : ArrayPlace.of(base);
    boolean wrongArray =
        place instanceof ArrayPlace array && (offset < 0 || array.element == ValueType.REFERENCE);
    if (bytes < 0 || wrongArray) {
      throw new IllegalArgumentException();
    }
    return place;
  }

  public static @Nullable Cause obstacleAt(
      Place place, @Nullable Object base, long offset, long bytes) {
    if (base == null && ForeignMemory.segment() == null) {
      return Cause.NATIVE_ACCESS_NOT_ENABLED;
    }
    boolean inside =
        base == null
            ? NativePlace.contains(offset, bytes)
            : ((ArrayPlace) place).contains(base, offset, bytes);
    return inside ? null : Cause.NOT_ONE_FIELD_OR_ELEMENT;
  }

  /** Makes the usual copy, within or between byte arrays and native memory, or returns false. */
  public static boolean copyBytes(
      @Nullable Object source, long from, @Nullable Object target, long to, long bytes) {
    if (bytes <= 0 || !holdsBytes(source, from, bytes) || !holdsBytes(target, to, bytes)) {
      return false;
    }
    long first = ArrayPlace.FIRST_BYTE;
    return copy(
        source,
        source == null ? from : from - first,
        target,
        target == null ? to : to - first,
        bytes);
  }

  private static boolean holdsBytes(@Nullable Object base, long offset, long bytes) {
    if (base instanceof byte[] array) {
      long index = offset - ArrayPlace.FIRST_BYTE;
      return offset >= ArrayPlace.FIRST_BYTE && index <= array.length - bytes;
    }
    return base == null && ForeignMemory.segment() != null && NativePlace.contains(offset, bytes);
  }

  /** Copies between positions that count from the first element; false if it is ill-typed. */
  public static boolean copy(
      @Nullable Object source, long from, @Nullable Object target, long to, long bytes) {
    if (source instanceof byte[] && target instanceof byte[] && isOdd(from | to | bytes)) {
      System.arraycopy(source, (int) from, target, (int) to, (int) bytes);
    } else if (source instanceof boolean[] booleans) {
      return copy(Booleans.toBytes(booleans, (int) from, (int) bytes), 0, target, to, bytes);
    } else if (target instanceof boolean[] booleans) {
      byte[] staged = new byte[(int) bytes];
      return copy(source, from, staged, 0, bytes) && Booleans.store(staged, booleans, (int) to);
    } else {
      ForeignMemory.api().copy(source, from, target, to, bytes);
    }
    return true;
  }

  /** Unsafe moves even ranges in atomic units wider than a byte, and so do only segments. */
  private static boolean isOdd(long bits) {
    return (bits & 1) != 0;
  }

  /** Fills from a position that counts from the first element; false if it is ill-typed. */
  public static boolean fill(@Nullable Object base, long from, long bytes, byte value) {
    if (base instanceof byte[] array && isOdd(from | bytes)) {
      Arrays.fill(array, (int) from, (int) (from + bytes), value);
    } else if (base instanceof boolean[] array) {
      if (!Booleans.allow(value, 1)) {
        return false;
      }
      Arrays.fill(array, (int) from, (int) (from + bytes), value == 1);
    } else {
      ForeignMemory.api().fill(base, from, bytes, value);
    }
    return true;
  }
}
