package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.link.RealUnsafe;
import io.github.fastfields.runtime.memory.Foreign;
import org.jspecify.annotations.Nullable;

/** All memory outside the heap, whoever allocated it. */
public final class NativePlace extends Place {
  public static final NativePlace INSTANCE = new NativePlace();

  /**
   * A segment over the whole address space, or null where the last resort serves: making it without
   * native access would trade the warning about Unsafe for another.
   */
  public static final @Nullable Object MEMORY =
      Foreign.API.isNativeAccessEnabled() || !RealUnsafe.answers() ? Foreign.API.allMemory() : null;

  private NativePlace() {
    super(Kind.NATIVE, Object.class, 0, "native memory");
  }

  /** Whether that segment has this many bytes at an address. */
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
    if (route.cause != null) {
      return route;
    }
    if (isMisaligned(operation, at)) {
      return Route.lastResortThisTime(this, operation, Cause.WIDE_OR_MISALIGNED_ATOMIC);
    }
    return contains(at, Long.BYTES)
        ? route
        : Route.lastResortThisTime(this, operation, Cause.NOT_ONE_FIELD_OR_ELEMENT);
  }

  @Override
  public Route plan(Operation operation) {
    if (operation.type() == ValueType.REFERENCE) {
      return Route.lastResort(this, operation, Cause.ILL_TYPED);
    }
    return MEMORY == null
        ? Route.lastResort(this, operation, Cause.NATIVE_ACCESS_NOT_ENABLED)
        : Route.throughSegment(this, operation, Form.NATIVE_SEGMENT);
  }
}
