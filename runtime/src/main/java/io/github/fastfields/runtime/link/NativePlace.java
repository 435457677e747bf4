package io.github.fastfields.runtime.link;

import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.table.Operation;
import io.github.fastfields.runtime.table.ValueType;
import org.jspecify.annotations.Nullable;

/** All memory outside the heap, whoever allocated it. */
final class NativePlace extends Place {
  static final NativePlace INSTANCE = new NativePlace();

  /**
   * A segment over the whole address space, or null where the last resort serves: making it without
   * native access would trade the warning about Unsafe for another.
   */
  static final @Nullable Object MEMORY =
      Foreign.API.isNativeAccessEnabled() || !RealUnsafe.answers() ? Foreign.API.allMemory() : null;

  private NativePlace() {
    super(Kind.NATIVE, Object.class, 0, "native memory");
  }

  /** Whether that segment has this many bytes at an address. */
  static boolean contains(long address, long bytes) {
    return address >= 0 && address <= Long.MAX_VALUE - bytes;
  }

  @Override
  Route routeOf(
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
  Route plan(Operation operation) {
    if (operation.type() == ValueType.REFERENCE) {
      return Route.lastResort(this, operation, Cause.ILL_TYPED);
    }
    return MEMORY == null
        ? Route.lastResort(this, operation, Cause.NATIVE_ACCESS_NOT_ENABLED)
        : Route.throughSegment(this, operation, Form.NATIVE_SEGMENT);
  }
}
