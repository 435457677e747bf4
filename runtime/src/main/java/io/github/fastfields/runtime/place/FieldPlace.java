package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.InternalBackend;
import io.github.fastfields.runtime.backend.JvmFlags;
import io.github.fastfields.runtime.host.Cause;
import java.lang.reflect.Field;
import java.lang.reflect.InaccessibleObjectException;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** One instance or static field. */
public final class FieldPlace extends Place {
  private static final Module RUNTIME = FieldPlace.class.getModule();

  public final ValueType stored;
  private final Field field;
  private final boolean isHidden;
  private final boolean isFlat;
  private final FieldHandles handles;
  private final Initialisation initialisation = new Initialisation();

  /** With {@code isHidden}, it is one that reflection does not show. */
  FieldPlace(Field field, long offset, boolean isHidden) {
    super(
        Modifier.isStatic(field.getModifiers()) ? Kind.STATIC_FIELD : Kind.INSTANCE_FIELD,
        field.getDeclaringClass(),
        offset,
        Offsets.nameOf(field));
    this.field = field;
    this.stored = ValueType.of(field.getType());
    this.isHidden = isHidden;
    this.isFlat = Environment.current().backend.isFlat(field);
    this.handles = new FieldHandles(this, field);
  }

  @Override
  public Route routeOf(
      Operation operation,
      @Nullable Object base,
      long at,
      long bits,
      @Nullable Object first,
      @Nullable Object second) {
    Route early = initialisation.routeOfThisThread(operation);
    Route route = early != null ? early : usualRoute(operation);
    boolean wellTyped =
        stored == ValueType.BOOLEAN ? (bits & 0xFE) == 0 : takes(first) && takes(second);
    // A permit for a milder cause, such as a final field, must not let any value in.
    return wellTyped || (route.cause != null && route.cause.breaksHeapSafety())
        ? route
        : lastResortThisTime(operation, isFlat ? Cause.FLAT_FIELD : Cause.ILL_TYPED);
  }

  private boolean takes(@Nullable Object value) {
    return value == null || field.getType().isInstance(value);
  }

  @Override
  public Route plan(Operation operation) {
    Cause misfit = Misfits.atField(field, offset, operation);
    if (misfit != null) {
      return Route.lastResort(this, operation, isFlat ? Cause.FLAT_FIELD : misfit);
    }
    Cause obstacle = obstacleTo(operation.action());
    if (isFlat) {
      return planFlat(operation, obstacle);
    }
    Route route =
        obstacle == null ? planSupported(operation) : Route.lastResort(this, operation, obstacle);
    return kind == Kind.STATIC_FIELD && route.cause == null ? initialisation.admit(route) : route;
  }

  /** Why supported API cannot make an access that has the field's type, or null. */
  private @Nullable Cause obstacleTo(Action action) {
    if (isHidden) {
      return Cause.HIDDEN_FIELD;
    } else if (isFinal() && action.writes()) {
      if (!mayBeWrittenBy(RUNTIME)) {
        return Cause.FINAL_FIELD_WRITE;
      }
      return action.isAtomicUpdate() ? Cause.FINAL_FIELD_ATOMIC : null;
    }
    return isClosedToLookups() && action.isAtomicUpdate() ? Cause.FIELD_NOT_OPEN : null;
  }

  private Route planSupported(Operation operation) {
    try {
      Route checked = isFlat ? null : Route.checked(this, operation);
      return checked != null ? checked : handles.supported(operation);
    } catch (ReflectiveOperationException
        | InaccessibleObjectException
        | SecurityException closed) {
      return Route.lastResort(this, operation, Cause.FIELD_NOT_OPEN);
    }
  }

  /** Unsafe would take the field's bytes for a reference, so even a last resort needs a handle. */
  private Route planFlat(Operation operation, @Nullable Cause obstacle) {
    InternalBackend internal = Environment.current().internal;
    try {
      if (internal != null) {
        Route route = handles.trusted(operation, internal.trustedLookup());
        return obstacle == null || route.cause != null ? route : route.needingPermit(obstacle);
      } else if (obstacle == null) {
        return handles.supported(operation);
      }
    } catch (ReflectiveOperationException
        | InaccessibleObjectException
        | SecurityException closed) {
      // The JDK lets nobody write some final fields, and only open packages be entered.
    }
    return Route.lastResort(this, operation, Cause.FLAT_FIELD);
  }

  /** Whether a module could write this final field by reflection, with no warning from the JDK. */
  public boolean mayBeWrittenBy(Module writer) {
    return kind == Kind.INSTANCE_FIELD
        && Environment.current().backend.mayWriteFinal(writer, field);
  }

  public Class<?> type() {
    return field.getType();
  }

  public boolean isFlat() {
    return isFlat;
  }

  boolean isFinal() {
    return Modifier.isFinal(field.getModifiers());
  }

  /** No look-up may enter {@code java.lang.invoke}, even where that package is open. */
  boolean isClosedToLookups() {
    return holder.getPackageName().equals("java.lang.invoke");
  }

  /** Whether the JIT would take a read of this field for a constant, which on Unsafe it is not. */
  public boolean isFoldable() {
    return kind == Kind.STATIC_FIELD && isFinal();
  }

  @Override
  public @Nullable Cause noteOn(Operation operation, @Nullable Object base) {
    if (isFlat) {
      return Cause.FLAT_FIELD;
    }
    return isFinal() && operation.action().writes() && !JvmFlags.restrictsFinalFields()
        ? Cause.FINAL_FIELD_FROM_26
        : null;
  }

  @Override
  public String describe(@Nullable Object base, long at, long bytes) {
    return super.describe(base, at, bytes)
        + ", where that "
        + field.getType().getSimpleName()
        + " field begins";
  }

  @Override
  public String explain(Cause cause, Operation operation, long at) {
    return switch (cause) {
      case PROBABLE_BUG -> Misfits.explain(holder, field, offset, operation);
      case FINAL_FIELD_FROM_26 ->
          isOpen() ? cause.text() : cause.text() + " It will also need " + openingFlag() + ".";
      case NOT_ONE_FIELD_OR_ELEMENT ->
          operation.type().primitiveSize() < stored.primitiveSize()
              ? "Access to part of a field."
              : "Access that is wider than its field, and covers what follows too.";
      default -> cause.text();
    };
  }

  @Override
  public String remedyFor(Cause cause) {
    String opening = isOpen() ? "" : " " + openingFlag();
    if (cause == Cause.FIELD_NOT_OPEN && !isOpen()) {
      return "Pass" + opening + " to java.";
    }
    boolean flagsHelp =
        kind == Kind.INSTANCE_FIELD
            && isFinal()
            && (cause == Cause.FINAL_FIELD_WRITE
                || (cause == Cause.FLAT_FIELD && !mayBeWrittenBy(RUNTIME)));
    return flagsHelp
        ? "Pass --enable-final-field-mutation=" + nameOfRuntime() + opening + " to java."
        : cause.remedy();
  }

  private boolean isOpen() {
    return holder.getModule().isOpen(holder.getPackageName(), RUNTIME);
  }

  private String openingFlag() {
    return "--add-opens="
        + holder.getModule().getName()
        + "/"
        + holder.getPackageName()
        + "="
        + nameOfRuntime();
  }

  private static String nameOfRuntime() {
    return RUNTIME.isNamed() ? RUNTIME.getName() : "ALL-UNNAMED";
  }
}
