package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.host.Cause;
import org.jspecify.annotations.Nullable;

/** An offset in an object at which no field that reflection shows begins. */
public final class UnknownPlace extends Place {
  private final Cause cause;

  public UnknownPlace(Class<?> type, long offset, Cause cause) {
    super(Kind.INSTANCE_FIELD, type, offset, type.getName() + " at offset " + offset);
    this.cause = cause;
  }

  @Override
  public Route routeOf(
      Operation operation,
      @Nullable Object base,
      long at,
      long bits,
      @Nullable Object first,
      @Nullable Object second) {
    return plan(operation);
  }

  /** Never linked: a subclass may well have a field at this offset. */
  @Override
  public Route plan(Operation operation) {
    return Route.lastResortThisTime(this, operation, cause);
  }
}
