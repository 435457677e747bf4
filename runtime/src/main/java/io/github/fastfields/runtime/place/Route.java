package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.codegen.Bodies;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.link.RealUnsafe;
import io.github.fastfields.runtime.memory.Foreign;
import org.jspecify.annotations.Nullable;

/** How one operation is served at one place. Sites share routes. */
public final class Route {
  /** How often a route runs on the slow path before it is worth generating code for. */
  private static final int HOT = 16;

  public final Place place;
  public final Operation operation;
  public final Form form;

  /** The type of the handle's values, which may differ from the operation's. */
  public final ValueType stored;

  public final Object handle;

  /** Why this is the last resort, if it is. */
  public final @Nullable Cause cause;

  /** The place's next route. */
  public @Nullable Route next;

  private final boolean lasting;

  // Both are racy on purpose: a lost update delays linking or repeats a look-up.
  private int uses;
  private @Nullable Body body;

  public Route(Place place, Operation operation, Form form, ValueType stored, Object handle) {
    this(place, operation, form, stored, handle, null, true);
  }

  private Route(
      Place place,
      Operation operation,
      Form form,
      ValueType stored,
      Object handle,
      @Nullable Cause cause,
      boolean lasting) {
    this.place = place;
    this.operation = operation;
    this.form = form;
    this.stored = stored;
    this.handle = handle;
    this.cause = cause;
    this.lasting = lasting;
  }

  public static Route throughSegment(Place place, Operation operation, Form form) {
    // Unsafe reads any byte but 0 as true.
    ValueType type = operation.type() == ValueType.BOOLEAN ? ValueType.BYTE : operation.type();
    Object handle = Foreign.API.handleOf(type, !operation.action().isPlain());
    return new Route(place, operation, form, type, handle);
  }

  /** For a cause that holds for every such operation at the place. */
  public static Route lastResort(Place place, Operation operation, Cause cause) {
    return new Route(
        place, operation, Form.ORIGINAL, operation.type(), RealUnsafe.INSTANCE, cause, true);
  }

  /** For a cause that depends on the offset, the value or the moment. */
  public static Route lastResortThisTime(Place place, Operation operation, Cause cause) {
    return lastResort(place, operation, cause).thisTimeOnly();
  }

  public Route thisTimeOnly() {
    return new Route(place, operation, form, stored, handle, cause, false);
  }

  public boolean isLasting() {
    return lasting;
  }

  /** Counts a use, and says whether the route should be part of a site's generated code. */
  public boolean warmUp() {
    if (uses < HOT) {
      uses++;
      return false;
    }
    return form != Form.COMPOSED;
  }

  public Body body() {
    Body known = body;
    if (known == null) {
      known = Bodies.of(this);
      body = known;
    }
    return known;
  }
}
