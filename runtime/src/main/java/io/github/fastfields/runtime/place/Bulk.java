package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.memory.Booleans;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Checks ranges of primitive arrays and native memory, and copies and fills them on supported API.
 */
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
    boolean inside =
        base == null
            ? NativePlace.contains(offset, bytes)
            : ((ArrayPlace) place).contains(base, offset, bytes);
    if (!inside) {
      return Cause.NOT_ONE_FIELD_OR_ELEMENT;
    }
    return base != null || Environment.current().hasNativeAccess()
        ? null
        : Cause.NATIVE_ACCESS_NOT_ENABLED;
  }

  /** Copies between positions that count from the first element. The target is no boolean[]. */
  public static void copy(
      @Nullable Object source, long from, @Nullable Object target, long to, long bytes) {
    if (source instanceof byte[] && target instanceof byte[] && isOdd(from | to | bytes)) {
      System.arraycopy(source, (int) from, target, (int) to, (int) bytes);
    } else if (source instanceof boolean[] booleans) {
      copy(Booleans.toBytes(booleans, (int) from, (int) bytes), 0, target, to, bytes);
    } else {
      Environment.current().foreign().copy(source, from, target, to, bytes);
    }
  }

  /** Unsafe moves even ranges in atomic units wider than a byte, and so do only segments. */
  private static boolean isOdd(long bits) {
    return (bits & 1) != 0;
  }

  /** Fills from a position that counts from the first element. A boolean[] takes only 0 or 1. */
  public static void fill(@Nullable Object base, long from, long bytes, byte value) {
    if (base instanceof byte[] array && isOdd(from | bytes)) {
      Arrays.fill(array, (int) from, (int) (from + bytes), value);
    } else if (base instanceof boolean[] array) {
      Arrays.fill(array, (int) from, (int) (from + bytes), value == 1);
    } else {
      Environment.current().foreign().fill(base, from, bytes, value);
    }
  }
}
