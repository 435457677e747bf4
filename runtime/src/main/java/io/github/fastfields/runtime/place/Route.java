package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.host.Cause;
import org.jspecify.annotations.Nullable;

/** How one operation is made at one place. Sites share routes. */
public final class Route {
  /** How often a route runs on the slow path before it is worth generating code for. */
  private static final int HOT = 16;

  /** For which accesses at its place a route holds. */
  private enum Scope {
    USUAL,
    /** Those that straddle an array's elements, which generated code can tell by itself. */
    MISALIGNED,
    THIS_TIME
  }

  public final Place place;
  public final Operation operation;
  public final Form form;

  /** The type of the handle's values, which may differ from the operation's. */
  public final ValueType stored;

  /**
   * What the form's code takes. For a checked call on the internal Unsafe, that is its instance.
   */
  public final Object handle;

  /** That checked call, if this is one. */
  public final @Nullable OriginalCall call;

  /** Why this is the last resort, if it is. */
  public final @Nullable Cause cause;

  /** The slow path's code, once it has been needed. A lost update only repeats a look-up. */
  public @Nullable Body body;

  /** The place's next route. */
  @Nullable Route next;

  private final Scope scope;

  /** Racy on purpose: a lost update only delays linking. */
  private int uses;

  Route(Place place, Operation operation, Form form, ValueType stored, Object handle) {
    this(place, operation, form, stored, handle, null, Scope.USUAL);
  }

  private Route(
      Place place,
      Operation operation,
      Form form,
      ValueType stored,
      Object handle,
      @Nullable Cause cause,
      Scope scope) {
    this.place = place;
    this.operation = operation;
    this.form = form;
    this.stored = stored;
    this.call = handle instanceof OriginalCall checked ? checked : null;
    this.handle = call == null ? handle : call.receiver();
    this.cause = cause;
    this.scope = scope;
  }

  /** For an access that supported API could make; null if that API is to make it. */
  static @Nullable Route checked(Place place, Operation operation) {
    OriginalCall call = Environment.current().checkedCall(operation);
    return call == null ? null : new Route(place, operation, Form.UNSAFE, operation.type(), call);
  }

  static Route throughSegment(Place place, Operation operation, Form form) {
    // Unsafe reads any byte but 0 as true.
    ValueType type = operation.type() == ValueType.BOOLEAN ? ValueType.BYTE : operation.type();
    Object handle = Environment.current().foreign().handleOf(type, !operation.action().isPlain());
    return new Route(place, operation, form, type, handle);
  }

  /** For a cause that holds for every such operation at the place. */
  static Route lastResort(Place place, Operation operation, Cause cause) {
    return new Route(place, operation, Form.UNSAFE, operation.type(), cause, cause, Scope.USUAL);
  }

  /** The same code, as a last resort that the policy must admit. */
  Route needingPermit(Cause obstacle) {
    return copy(place, obstacle, scope);
  }

  Route thisTimeOnly() {
    return copy(place, cause, Scope.THIS_TIME);
  }

  Route whenMisaligned() {
    return copy(place, cause, Scope.MISALIGNED);
  }

  private Route copy(Place at, @Nullable Cause obstacle, Scope holdsFor) {
    return new Route(at, operation, form, stored, call == null ? handle : call, obstacle, holdsFor);
  }

  /** The same code for any instance field, without this one's class or handle. */
  public Route withoutField() {
    Place any = new UnknownPlace(Object.class, 0, Cause.HIDDEN_FIELD);
    return new Route(any, operation, form, stored, call == null ? form : call);
  }

  public boolean isUsual() {
    return scope == Scope.USUAL;
  }

  public boolean isLasting() {
    return scope != Scope.THIS_TIME;
  }

  /** Counts a use, and says whether the route should be part of a site's generated code. */
  public boolean warmUp() {
    if (uses < HOT) {
      uses++;
      return false;
    }
    return isLasting() && form != Form.COMPOSED;
  }
}
