package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.host.Cause;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An offset in an object at which no field that reflection shows begins. */
public final class UnknownPlace extends Place {
  private final Cause cause;

  public UnknownPlace(Class<?> type, long offset, Cause cause) {
    super(Kind.UNKNOWN, type, offset, type.getName() + " at offset " + offset);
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
    // A field that cannot be seen still lies in its object, behind the header's first word.
    boolean isOutside =
        cause == Cause.HIDDEN_FIELD
            && (at < Long.BYTES
                || at
                    > Environment.current().host.sizeOf(Objects.requireNonNull(base))
                        - ArrayPlace.sizeOf(operation.type()));
    return isOutside
        ? lastResortThisTime(operation, Cause.NOT_ONE_FIELD_OR_ELEMENT)
        : usualRoute(operation);
  }

  @Override
  public Route plan(Operation operation) {
    // In a Class object the offset may be that of a static field, which is found later.
    Cause found =
        holder == Class.class ? cause : Misfits.elsewhere(holder, offset, operation, cause);
    Route route = Route.lastResort(this, operation, found);
    // Every Class object has other statics, so the next one may well have a field here.
    return holder == Class.class || !Offsets.isRemembered(offset) ? route.thisTimeOnly() : route;
  }

  @Override
  public String explain(Cause cause, Operation operation, long at) {
    if (cause == Cause.PROBABLE_BUG) {
      return Misfits.explain(holder, null, offset, operation);
    }
    return cause == Cause.NOT_ONE_FIELD_OR_ELEMENT
        ? "Access where no field begins: in an object's header, inside a field, or past the last one."
        : cause.text();
  }
}
