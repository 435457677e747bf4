package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.host.Cause;
import org.jspecify.annotations.Nullable;

/** All memory outside the heap, whoever allocated it. */
public final class NativePlace extends Place {
  public static final NativePlace INSTANCE = new NativePlace("native memory");

  private NativePlace(String subject) {
    super(Kind.NATIVE, Object.class, 0, subject);
  }

  /** Only a name, for a last resort that is on nothing with an offset. */
  public static Place named(String subject) {
    return new NativePlace(subject);
  }

  /** Whether the segment over all memory has this many bytes at an address. */
  public static boolean contains(long address, long bytes) {
    return address >= 0 && address <= Long.MAX_VALUE - bytes;
  }

  @Override
  public Route routeOf(
      Operation operation,
      @Nullable Object base,
      long at,
      long bits,
      @Nullable Object first,
      @Nullable Object second) {
    Route route = usualRoute(operation);
    // A report answers missing native access with a flag, so it must not hide another cause.
    if (route.cause == Cause.ILL_TYPED) {
      return route;
    }
    if (isMisaligned(operation, at)) {
      return lastResortThisTime(operation, Cause.WIDE_OR_MISALIGNED_ATOMIC);
    }
    return contains(at, Long.BYTES)
        ? route
        : lastResortThisTime(operation, Cause.NOT_ONE_FIELD_OR_ELEMENT);
  }

  @Override
  public String describe(@Nullable Object base, long at, long bytes) {
    return super.describe(base, at, bytes)
        .replace("offset " + at, "address 0x" + Long.toHexString(at));
  }

  @Override
  public Route plan(Operation operation) {
    if (operation.type() == ValueType.REFERENCE) {
      return Route.lastResort(this, operation, Cause.ILL_TYPED);
    }
    if (!Environment.current().hasNativeAccess()) {
      return Route.lastResort(this, operation, Cause.NATIVE_ACCESS_NOT_ENABLED);
    }
    Route checked = Route.checked(this, operation);
    return checked != null ? checked : Route.throughSegment(this, operation, Form.NATIVE_SEGMENT);
  }
}
