package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Operation;
import org.jspecify.annotations.Nullable;

/** What a base and an offset lead to: a field, an array of some type, or native memory. */
public abstract class Place {
  /** What generated code checks to know that an access is at this place. */
  public enum Kind {
    INSTANCE_FIELD,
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
   * How this one access is served. Running the route then throws nothing.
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

  /** How the operation is served here, unless its offset or values stand in the way. */
  public abstract Route plan(Operation operation);

  public final Route usualRoute(Operation operation) {
    for (Route route = routes; route != null; route = route.next) {
      if (route.operation == operation) {
        return route;
      }
    }
    Route route = plan(operation);
    if (route.isLasting()) {
      route.next = routes;
      routes = route;
    }
    return route;
  }

  public static boolean fits(Class<?> type, @Nullable Object first, @Nullable Object second) {
    return (first == null || type.isInstance(first)) && (second == null || type.isInstance(second));
  }

  public static boolean isMisaligned(Operation operation, long at) {
    return !operation.action().isPlain() && at % operation.type().primitiveSize() != 0;
  }
}
