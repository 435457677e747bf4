package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Headroom;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a base and an offset lead to: a field, an array of some type, or native memory. */
public abstract class Place {
  /** What generated code checks to know that an access is at this place. */
  public enum Kind {
    INSTANCE_FIELD,
    /** No field: an offset in the instances of exactly one class. */
    UNKNOWN,
    STATIC_FIELD,
    ARRAY,
    NATIVE
  }

  public final Kind kind;

  /** The class of the field, or of the array. */
  public final Class<?> holder;

  /** The offset of the field, or of the array's first element. */
  public final long offset;

  /** Its name in reports and messages. */
  public final String subject;

  /** A list, since a place meets few operations. A lost update only makes a route twice. */
  private volatile @Nullable Route routes;

  public Place(Kind kind, Class<?> holder, long offset, String subject) {
    this.kind = kind;
    this.holder = holder;
    this.offset = offset;
    this.subject = subject;
  }

  public static Place of(@Nullable Object base, long offset) {
    if (base == null) {
      return NativePlace.INSTANCE;
    }
    return base.getClass().isArray() ? ArrayPlace.of(base) : Offsets.find(base, offset);
  }

  /**
   * How this one access is made. Running the route then throws nothing.
   *
   * @param bits the primitive that is stored, if any
   * @param first a reference that is stored or expected, as is {@code second}
   */
  public abstract Route routeOf(
      Operation operation,
      @Nullable Object base,
      long at,
      long bits,
      @Nullable Object first,
      @Nullable Object second);

  /** How the operation is made here, unless its offset or values stand in the way. */
  public abstract Route plan(Operation operation);

  /** The range that an access covers, in words, as in "8 bytes at offset 12". */
  public String describe(@Nullable Object base, long at, long bytes) {
    return (bytes == 0 ? "a reference" : bytes == 1 ? "1 byte" : bytes + " bytes")
        + " at offset "
        + at;
  }

  /** What exactly stands in the way, where a cause has several forms. */
  public String explain(Cause cause, Operation operation, long at) {
    return cause.text();
  }

  public String remedyFor(Cause cause) {
    return cause.remedy();
  }

  /** What a report should tell of an access here, though it is no last resort; or null. */
  public @Nullable Cause noteOn(Operation operation, @Nullable Object base) {
    return null;
  }

  /** Initialises what finding any place needs, so that no access is the first to. */
  public static void prepare() {
    Objects.requireNonNull(Place.of(null, 0));
    Objects.requireNonNull(Place.of(new byte[0], 0));
    Objects.requireNonNull(Cause.values());
    Offsets.prepare();
  }

  final Route usualRoute(Operation operation) {
    Route route = remembered(operation, true, null);
    if (route != null) {
      return route;
    }
    Headroom.require();
    route = plan(operation);
    return route.isLasting() ? remember(route) : route;
  }

  /** The last resort for a cause that depends on the offset, the value or the moment. */
  final Route lastResortThisTime(Operation operation, Cause cause) {
    Route route = remembered(operation, false, cause);
    return route != null
        ? route
        : remember(Route.lastResort(this, operation, cause).thisTimeOnly());
  }

  final @Nullable Route remembered(Operation operation, boolean usual, @Nullable Cause cause) {
    for (Route route = routes; route != null; route = route.next) {
      if (route.operation == operation
          && route.isUsual() == usual
          && (usual || route.cause == cause)) {
        return route;
      }
    }
    return null;
  }

  final Route remember(Route route) {
    route.next = routes;
    routes = route;
    return route;
  }

  public static boolean isMisaligned(Operation operation, long at) {
    return !operation.action().isPlain() && at % operation.type().primitiveSize() != 0;
  }
}
