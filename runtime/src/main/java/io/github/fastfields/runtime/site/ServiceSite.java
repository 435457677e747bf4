package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.codegen.Bodies;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.SiteName;
import io.github.fastfields.runtime.link.RealUnsafe;
import io.github.fastfields.runtime.memory.Allocator;
import io.github.fastfields.runtime.memory.ForeignMemory;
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

/** A site that asks for an offset, manages native memory, or works on a range. It never relinks. */
public final class ServiceSite extends LinkedSite {
  /** In place of a size, for a last resort that is on no range of memory. */
  private static final long NO_RANGE = -1;

  /** What {@code invokeCleaner} works on, for reports. */
  private static final Place BUFFER = NativePlace.named("a direct buffer");

  // What the log has been told of. Racy on purpose: a stale value only tells it again.
  private boolean hasMetNativeMemory;
  private boolean hasMetBytes;

  ServiceSite(Operation operation, SiteName name, Class<?> caller) {
    super(operation, name, caller);
  }

  @Override
  public long bits(Unsafe unsafe, @Nullable Object base, long offset, long first, long second) {
    require(unsafe);
    if (isShared() && RealUnsafe.isOurs(unsafe)) {
      // The runtime is asking what the JDK does, and the JDK has passed the call back.
      throw new UnsupportedOperationException(operation.name());
    }
    return switch (operation.action()) {
      case OBJECT_FIELD_OFFSET, STATIC_FIELD_OFFSET -> offsetOf(fieldIn(base));
      case ARRAY_BASE_OFFSET -> firstElementOf((Class<?>) Objects.requireNonNull(base));
      case FILL -> fill(base, offset, first, (byte) second);
      case GET_ADDRESS, PUT_ADDRESS -> accessPointer(offset, first);
      case CLEAN -> clean((ByteBuffer) Objects.requireNonNull(base));
      default -> allocateOrFree(offset, first);
    };
  }

  /** Serves {@code staticFieldBase}. HotSpot answers with the class, and libraries count on it. */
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

  public long copy(
      Unsafe unsafe,
      @Nullable Object source,
      long from,
      @Nullable Object target,
      long to,
      long bytes) {
    require(unsafe);
    // Small enough to inline, so that a caller's constant bases choose the path.
    if ((log == null || (hasMet(source) && hasMet(target)))
        && Bulk.copyBytes(source, from, target, to, bytes)) {
      return 0;
    }
    return copyAnything(source, from, target, to, bytes);
  }

  private boolean hasMet(@Nullable Object base) {
    return base == null ? hasMetNativeMemory : hasMetBytes;
  }

  private long copyAnything(
      @Nullable Object source, long from, @Nullable Object target, long to, long bytes) {
    Place read = Bulk.check(source, from, bytes);
    Place written = Bulk.check(target, to, bytes);
    if (bytes == 0) {
      return 0;
    }
    meet(read.subject);
    meet(written.subject);
    hasMetNativeMemory |= source == null || target == null;
    hasMetBytes |= source instanceof byte[] || target instanceof byte[];
    Cause inSource = Bulk.obstacleAt(read, source, from, bytes);
    Cause inTarget = Bulk.obstacleAt(written, target, to, bytes);
    if (inSource == null
        && inTarget == null
        && Bulk.copy(source, from - read.offset, target, to - written.offset, bytes)) {
      return 0;
    }
    // A permit for what is wrong at one end says nothing of the other.
    if (inSource != null && inTarget != null && inSource != inTarget) {
      admit(inTarget, written, target, to, bytes);
    }
    OriginalCall call =
        inSource != null
            ? admit(inSource, read, source, from, bytes)
            : admit(inTarget, written, target, to, bytes);
    return Bodies.of(call).copy(source, from, target, to, bytes, call.receiver());
  }

  private long fill(@Nullable Object base, long from, long bytes, byte value) {
    Place place = Bulk.check(base, from, bytes);
    if (bytes == 0) {
      return 0;
    }
    meet(place.subject);
    Cause cause = Bulk.obstacleAt(place, base, from, bytes);
    if (cause == null && Bulk.fill(base, from - place.offset, bytes, value)) {
      return 0;
    }
    return run(admit(cause, place, base, from, bytes), base, from, bytes, value);
  }

  private Field fieldIn(@Nullable Object argument) {
    Field field = (Field) Objects.requireNonNull(argument);
    Offsets.check(field, operation.action() != Action.OBJECT_FIELD_OFFSET);
    return field;
  }

  private long offsetOf(Field field) {
    String subject = field.getDeclaringClass().getName() + "." + field.getName();
    meet(subject);
    long offset = Offsets.ask(field);
    return offset >= 0
        ? offset
        : run(
            admit(Cause.HIDDEN_FIELD, NativePlace.named(subject), null, 0, NO_RANGE),
            field,
            0,
            0,
            0);
  }

  private static long firstElementOf(Class<?> arrayClass) {
    // For what is no array, both methods throw the same.
    return arrayClass.isArray()
        ? ArrayPlace.ofClass(arrayClass).offset
        : StandIns.indexScaleOf(arrayClass);
  }

  private long accessPointer(long address, long value) {
    NativePlace memory = NativePlace.INSTANCE;
    meet(memory.subject);
    Cause cause = Bulk.obstacleAt(memory, null, address, Long.BYTES);
    if (cause != null) {
      return run(admit(cause, memory, null, address, NO_RANGE), null, address, value, 0);
    }
    if (operation.action() == Action.GET_ADDRESS) {
      return ForeignMemory.api().getAddress(address);
    }
    ForeignMemory.api().putAddress(address, value);
    return 0;
  }

  private long allocateOrFree(long first, long second) {
    meet(NativePlace.INSTANCE.subject);
    Action action = operation.action();
    long address = action == Action.ALLOCATE ? 0 : first;
    Allocator allocator = Allocator.get();
    Cause cause = allocator.obstacleAt(address);
    if (cause != null) {
      return run(
          admit(cause, NativePlace.INSTANCE, null, address, NO_RANGE), null, first, second, 0);
    }
    return allocator.reallocate(
        address, action == Action.ALLOCATE ? first : action == Action.FREE ? 0 : second);
  }

  private long clean(ByteBuffer buffer) {
    if (!buffer.isDirect()) {
      throw new IllegalArgumentException("Not a direct buffer");
    }
    return run(admit(Cause.INVOKE_CLEANER, BUFFER, null, 0, NO_RANGE), buffer, 0, 0, 0);
  }

  /** The last resort. Without an obstacle, it was the bytes that a {@code boolean[]} refused. */
  private OriginalCall admit(
      @Nullable Cause obstacle, Place place, @Nullable Object base, long at, long bytes) {
    return gate.admit(obstacle == null ? Cause.ILL_TYPED : obstacle, place, base, at, bytes).call();
  }

  private static long run(
      OriginalCall call, @Nullable Object base, long offset, long first, long second) {
    return Bodies.of(call).bits(base, offset, first, second, call.receiver());
  }
}
