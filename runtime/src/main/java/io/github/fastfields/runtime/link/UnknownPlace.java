package io.github.fastfields.runtime.link;

import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.table.Operation;
import org.jspecify.annotations.Nullable;

/** An offset in an object at which no field that reflection shows begins. */
final class UnknownPlace extends Place {
  private final Cause cause;

  UnknownPlace(Class<?> type, long offset, Cause cause) {
    super(Kind.INSTANCE_FIELD, type, offset, type.getName() + " at offset " + offset);
    this.cause = cause;
  }

  @Override
  Route routeOf(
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
  Route plan(Operation operation) {
    return Route.lastResortThisTime(this, operation, cause);
  }
}
