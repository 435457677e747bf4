package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Host;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** One instance or static field. */
public final class FieldPlace extends Place {
  /** From JDK 26 on, writing a final field by reflection prints a warning of its own (JEP 500). */
  private static final boolean MAY_WRITE_FINALS = Runtime.version().feature() < 26;

  private final Field field;
  private final ValueType stored;

  public FieldPlace(Field field, long offset) {
    super(
        Modifier.isStatic(field.getModifiers()) ? Kind.STATIC_FIELD : Kind.INSTANCE_FIELD,
        field.getDeclaringClass(),
        offset,
        field.getDeclaringClass().getName() + "." + field.getName());
    this.field = field;
    this.stored = ValueType.of(field.getType());
  }

  @Override
  public Route routeOf(
      Operation operation,
      @Nullable Object base,
      long at,
      long bits,
      @Nullable Object first,
      @Nullable Object second) {
    Route route = usualRoute(operation);
    boolean wellTyped =
        stored == ValueType.BOOLEAN ? (bits & 0xFE) == 0 : fits(field.getType(), first, second);
    return wellTyped || route.cause != null
        ? route
        : Route.lastResortThisTime(this, operation, Cause.ILL_TYPED);
  }

  @Override
  public Route plan(Operation operation) {
    Cause obstacle = obstacleTo(operation);
    if (obstacle != null) {
      return Route.lastResort(this, operation, obstacle);
    }
    try {
      Host.current().open(holder);
      FieldPlace.class.getModule().addReads(holder.getModule());
      // No look-up may enter java.lang.invoke, and no VarHandle writes a final field.
      boolean reflective =
          holder.getPackageName().equals("java.lang.invoke")
              || (isFinal() && operation.action().writes());
      return reflective && !operation.action().isAtomicUpdate()
          ? new Route(this, operation, Form.REFLECTIVE, stored, getterOrSetter(operation.action()))
          : throughHandle(operation);
    } catch (ReflectiveOperationException | RuntimeException closed) {
      return Route.lastResort(this, operation, Cause.FIELD_NOT_OPEN);
    }
  }

  private @Nullable Cause obstacleTo(Operation operation) {
    ValueType accessed = operation.type();
    if ((accessed == ValueType.REFERENCE) != (stored == ValueType.REFERENCE)) {
      return Cause.ILL_TYPED;
    }
    if (accessed.primitiveSize() != stored.primitiveSize()) {
      return Cause.NOT_ONE_FIELD_OR_ELEMENT;
    }
    if (!isFinal() || !operation.action().writes()) {
      return null;
    }
    if (kind == Kind.STATIC_FIELD || !MAY_WRITE_FINALS) {
      return Cause.FINAL_FIELD_WRITE;
    }
    return operation.action().isAtomicUpdate() ? Cause.FINAL_FIELD_ATOMIC : null;
  }

  private Route throughHandle(Operation operation) throws IllegalAccessException {
    VarHandle handle = handle();
    // The handle would add as a float where Unsafe adds the bits.
    boolean addsBits = operation.action() == Action.GET_AND_ADD && operation.type() != stored;
    Route route = new Route(this, operation, addsBits ? Form.COMPOSED : Form.FIELD, stored, handle);
    if (!Initialisation.isPending(handle)) {
      return route;
    }
    return Initialisation.isRunningInThisThread(holder)
        ? route.thisTimeOnly()
        : Route.lastResortThisTime(this, operation, Cause.STATIC_BEFORE_INITIALISATION);
  }

  private VarHandle handle() throws IllegalAccessException {
    try {
      return MethodHandles.privateLookupIn(holder, MethodHandles.lookup())
          .unreflectVarHandle(field);
    } catch (IllegalAccessException | IllegalArgumentException notOpen) {
      // A public field needs its package only to be exported.
      return MethodHandles.lookup().unreflectVarHandle(field);
    }
  }

  private MethodHandle getterOrSetter(Action action) throws ReflectiveOperationException {
    // A copy, so that the program's own Field does not become accessible.
    for (Field copy : holder.getDeclaredFields()) {
      if (copy.equals(field)) {
        copy.setAccessible(true);
        MethodHandles.Lookup lookup = MethodHandles.lookup();
        MethodHandle handle =
            action.writes() ? lookup.unreflectSetter(copy) : lookup.unreflectGetter(copy);
        if (kind == Kind.STATIC_FIELD) {
          handle = MethodHandles.dropArguments(handle, 0, Object.class);
        }
        return handle.asType(handle.type().erase());
      }
    }
    throw new NoSuchFieldException(subject);
  }

  private boolean isFinal() {
    return Modifier.isFinal(field.getModifiers());
  }
}
