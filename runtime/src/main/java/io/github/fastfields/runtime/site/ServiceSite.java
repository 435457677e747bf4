package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.codegen.Bodies;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.memory.Allocator;
import io.github.fastfields.runtime.place.ArrayPlace;
import io.github.fastfields.runtime.place.Bulk;
import io.github.fastfields.runtime.place.NativePlace;
import io.github.fastfields.runtime.place.Offsets;
import io.github.fastfields.runtime.place.Place;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/** A site that asks for an offset, or manages native memory. It never relinks. */
public final class ServiceSite extends LinkedSite {
  /** In place of a size, for a last resort that is on no range of memory. */
  private static final long NO_RANGE = -1;

  /** What {@code invokeCleaner} works on, for reports. */
  private static final Place BUFFER = NativePlace.named("a direct buffer");

  private static final Place MEMORY = NativePlace.INSTANCE;

  /** The call for native memory that is no last resort; null on supported API. */
  private final @Nullable OriginalCall checked;

  ServiceSite(Operation operation, SiteMessage site, Class<?> caller) {
    super(operation, site, caller);
    checked = operation.isNativeOnly() ? environment.checkedCall(operation) : null;
  }

  @Override
  public long bits(Unsafe unsafe, @Nullable Object base, long offset, long first, long second) {
    require(unsafe);
    return switch (operation.action()) {
      case OBJECT_FIELD_OFFSET, STATIC_FIELD_OFFSET -> offsetOf(fieldIn(base));
      case ARRAY_BASE_OFFSET -> firstElementOf((Class<?>) Objects.requireNonNull(base));
      case GET_ADDRESS, PUT_ADDRESS -> accessPointer(offset, first);
      case CLEAN -> clean((ByteBuffer) Objects.requireNonNull(base));
      default -> allocateOrFree(offset, first);
    };
  }

  /** Answers {@code staticFieldBase}. HotSpot gives the class, and libraries count on it. */
  @Override
  public Object reference(
      Unsafe unsafe,
      @Nullable Object base,
      long offset,
      @Nullable Object first,
      @Nullable Object second) {
    require(unsafe);
    return fieldIn(base).getDeclaringClass();
  }

  private Field fieldIn(@Nullable Object argument) {
    Field field = (Field) Objects.requireNonNull(argument);
    Offsets.check(field, operation.action() != Action.OBJECT_FIELD_OFFSET);
    return field;
  }

  private long offsetOf(Field field) {
    String subject = Offsets.nameOf(field);
    meet(subject);
    long offset = Offsets.ask(field);
    return offset >= 0
        ? offset
        : run(admit(Cause.HIDDEN_FIELD, NativePlace.named(subject)), field, 0, 0);
  }

  private static long firstElementOf(Class<?> arrayClass) {
    // For what is no array, both methods throw the same.
    return arrayClass.isArray()
        ? ArrayPlace.ofClass(arrayClass).offset
        : StandIns.indexScaleOf(arrayClass);
  }

  private long accessPointer(long address, long value) {
    meet(MEMORY.subject);
    Cause cause = Bulk.obstacleAt(MEMORY, null, address, Long.BYTES);
    OriginalCall call = cause == null ? checked : admit(cause, MEMORY);
    if (call != null) {
      return run(call, null, address, value);
    } else if (operation.action() == Action.GET_ADDRESS) {
      return environment.foreign().getAddress(address);
    }
    environment.foreign().putAddress(address, value);
    return 0;
  }

  private long allocateOrFree(long first, long second) {
    meet(MEMORY.subject);
    if (!environment.hasNativeAccess()) {
      return run(admit(Cause.NATIVE_ACCESS_NOT_ENABLED, MEMORY), null, first, second);
    } else if (checked != null) {
      return run(checked, null, first, second);
    }
    Action action = operation.action();
    long address = action == Action.ALLOCATE ? 0 : first;
    Allocator allocator = environment.allocator();
    Cause cause = allocator.obstacleAt(address);
    if (cause != null) {
      return run(admit(cause, MEMORY), null, first, second);
    }
    return allocator.reallocate(
        address, action == Action.ALLOCATE ? first : action == Action.FREE ? 0 : second);
  }

  private long clean(ByteBuffer buffer) {
    if (!buffer.isDirect()) {
      throw new IllegalArgumentException("Not a direct buffer");
    }
    return run(admit(Cause.INVOKE_CLEANER, BUFFER), buffer, 0, 0);
  }

  private OriginalCall admit(Cause cause, Place place) {
    return gate.admit(cause, place, null, 0, NO_RANGE).call();
  }

  private static long run(OriginalCall call, @Nullable Object base, long offset, long value) {
    return Bodies.of(call).bits(base, offset, value, 0, call.receiver());
  }
}
