package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.codegen.Bodies;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.SiteName;
import io.github.fastfields.runtime.link.RealUnsafe;
import io.github.fastfields.runtime.memory.Allocator;
import io.github.fastfields.runtime.memory.Foreign;
import io.github.fastfields.runtime.place.ArrayPlace;
import io.github.fastfields.runtime.place.Body;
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
  static {
    // C2 inlines no method whose signature names a class that is not loaded.
    Objects.requireNonNull(Cause.class);
  }

  public ServiceSite(Operation operation, SiteName name) {
    super(operation, name);
  }

  @Override
  public long bits(Unsafe unsafe, @Nullable Object base, long offset, long first, long second) {
    require(unsafe);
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
    if (log == null && Bulk.copyBytes(source, from, target, to, bytes)) {
      return 0;
    }
    return copyAnything(source, from, target, to, bytes);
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
    Cause inSource = Bulk.obstacleAt(read, source, from, bytes);
    Cause cause = inSource != null ? inSource : Bulk.obstacleAt(written, target, to, bytes);
    if (cause == null
        && Bulk.copy(source, from - read.offset, target, to - written.offset, bytes)) {
      return 0;
    }
    return original(cause, inSource != null ? read.subject : written.subject)
        .copy(source, from, target, to, bytes, RealUnsafe.INSTANCE);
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
    return original(cause, place.subject).bits(base, from, bytes, value, RealUnsafe.INSTANCE);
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
        : original(Cause.HIDDEN_FIELD, subject).bits(field, 0, 0, 0, RealUnsafe.INSTANCE);
  }

  private static long firstElementOf(Class<?> arrayClass) {
    // The JDK does not refuse arrayIndexScale, and it throws the same for what is no array.
    return arrayClass.isArray()
        ? ArrayPlace.ofClass(arrayClass).offset
        : RealUnsafe.INSTANCE.arrayIndexScale(arrayClass);
  }

  private long accessPointer(long address, long value) {
    NativePlace memory = NativePlace.INSTANCE;
    meet(memory.subject);
    Cause cause = Bulk.obstacleAt(memory, null, address, Unsafe.ADDRESS_SIZE);
    if (cause != null) {
      return original(cause, memory.subject).bits(null, address, value, 0, RealUnsafe.INSTANCE);
    }
    if (operation.action() == Action.GET_ADDRESS) {
      return Foreign.API.getAddress(address);
    }
    Foreign.API.putAddress(address, value);
    return 0;
  }

  private long allocateOrFree(long first, long second) {
    String memory = NativePlace.INSTANCE.subject;
    meet(memory);
    if (Allocator.OBSTACLE != null) {
      return original(Allocator.OBSTACLE, memory).bits(null, first, second, 0, RealUnsafe.INSTANCE);
    }
    return switch (operation.action()) {
      case ALLOCATE -> Allocator.reallocate(0, first);
      case REALLOCATE -> Allocator.reallocate(first, second);
      default -> Allocator.reallocate(first, 0);
    };
  }

  private long clean(ByteBuffer buffer) {
    if (!buffer.isDirect()) {
      throw new IllegalArgumentException("Not a direct buffer");
    }
    return original(Cause.INVOKE_CLEANER, "a direct buffer")
        .bits(buffer, 0, 0, 0, RealUnsafe.INSTANCE);
  }

  /** The last resort. Without an obstacle, it was the bytes that a {@code boolean[]} refused. */
  private Body original(@Nullable Cause obstacle, String subject) {
    admitLastResort(obstacle == null ? Cause.ILL_TYPED : obstacle, subject);
    return Bodies.original(operation);
  }
}
