package io.github.fastfields.runtime.codegen;

import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.place.Body;
import io.github.fastfields.runtime.place.Place;
import io.github.fastfields.runtime.place.Route;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** The two accesses that no one handle can make. */
public final class ComposedBody extends Body {
  private final Route route;

  public ComposedBody(Route route) {
    this.route = route;
  }

  @Override
  public long bits(@Nullable Object base, long offset, long first, long second, Object handle) {
    return base instanceof boolean[] array
        ? accessSeveral(array, (int) (offset - route.place.offset), first)
        : addToBits((VarHandle) handle, base, first);
  }

  /** A plain read or write of several booleans at once. */
  private long accessSeveral(boolean[] array, int index, long value) {
    int size = route.stored.primitiveSize();
    long read = 0;
    for (int i = 0; i < size; i++) {
      int position = ByteOrder.nativeOrder().equals(ByteOrder.BIG_ENDIAN) ? size - 1 - i : i;
      long bit = 1L << (Byte.SIZE * position);
      if (route.operation.action().writes()) {
        array[index + i] = (value & bit) != 0;
      } else if (array[index + i]) {
        read |= bit;
      }
    }
    return read;
  }

  /** An integer {@code getAndAdd} on a float or double field. Its handle compares raw bits. */
  private long addToBits(VarHandle handle, @Nullable Object base, long delta) {
    boolean isStatic = route.place.kind == Place.Kind.STATIC_FIELD;
    while (true) {
      Object seen = isStatic ? handle.getVolatile() : handle.getVolatile(base);
      long bits;
      Object sum;
      if (route.stored == ValueType.FLOAT) {
        bits = Float.floatToRawIntBits((Float) seen);
        sum = Float.intBitsToFloat((int) (bits + delta));
      } else {
        bits = Double.doubleToRawLongBits((Double) seen);
        sum = Double.longBitsToDouble(bits + delta);
      }
      if (isStatic ? handle.compareAndSet(seen, sum) : handle.compareAndSet(base, seen, sum)) {
        return bits;
      }
    }
  }
}
