package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.host.Cause;
import io.github.fastfields.runtime.host.Host;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One instance or static field. */
public final class FieldPlace extends Place {
  /** How often a class's own initialiser uses a field before checking whether it has ended. */
  private static final int USES_PER_CHECK = 1024;

  /** A route that one thread may take, since it is running the initialiser of the field's class. */
  private static final class DuringInitialisation {
    final WeakReference<Thread> thread = new WeakReference<>(Thread.currentThread());
    final Map<Operation, Route> routes = new HashMap<>();
    int usesLeft = USES_PER_CHECK;
  }

  private @Nullable DuringInitialisation early;

  /** One handle for all operations, so that a site's table of many classes stays in the cache. */
  private @Nullable VarHandle shared;

  private final Field field;
  public final ValueType stored;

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
    Route route = kind == Kind.STATIC_FIELD ? staticRoute(operation) : usualRoute(operation);
    boolean wellTyped = stored == ValueType.BOOLEAN ? (bits & 0xFE) == 0 : takes(first, second);
    // A permit for a milder cause, such as a final field, must not let any value in.
    return wellTyped || (route.cause != null && route.cause.breaksHeapSafety())
        ? route
        : lastResortThisTime(operation, Cause.ILL_TYPED);
  }

  /** Whether the field may hold these references. */
  public boolean takes(@Nullable Object first, @Nullable Object second) {
    return fits(field.getType(), first, second);
  }

  private Route staticRoute(Operation operation) {
    DuringInitialisation during = early;
    if (during == null || !during.thread.refersTo(Thread.currentThread())) {
      return usualRoute(operation);
    }
    if (during.usesLeft-- == 0) {
      early = null;
    }
    Route route = during.routes.get(operation);
    return route != null ? route : usualRoute(operation);
  }

  private Route whileInitialising(Route route) {
    DuringInitialisation during = early;
    if (during == null || !during.thread.refersTo(Thread.currentThread())) {
      during = new DuringInitialisation();
      early = during;
    }
    during.routes.put(route.operation, route);
    return route;
  }

  /** Whether the JIT would take a read of this field for a constant, which on Unsafe it is not. */
  public boolean isFoldable() {
    return kind == Kind.STATIC_FIELD && isFinal();
  }

  @Override
  public String describe(@Nullable Object base, long at, long bytes) {
    return super.describe(base, at, bytes)
        + ", where that "
        + field.getType().getSimpleName()
        + " field begins";
  }

  @Override
  public String remedyFor(Cause cause) {
    Module module = holder.getModule();
    Module runtime = FieldPlace.class.getModule();
    if (cause != Cause.FIELD_NOT_OPEN || module.isOpen(holder.getPackageName(), runtime)) {
      return cause.remedy();
    }
    String to = runtime.isNamed() ? runtime.getName() : "ALL-UNNAMED";
    return "Pass --add-opens="
        + module.getName()
        + "/"
        + holder.getPackageName()
        + "="
        + to
        + " to java.";
  }

  @Override
  public String explain(Cause cause, long at, long bytes) {
    if (cause != Cause.NOT_ONE_FIELD_OR_ELEMENT) {
      return cause.text();
    }
    return bytes < stored.primitiveSize()
        ? "Access to part of a field."
        : "Access that is wider than its field, and covers what follows too.";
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
    if (kind == Kind.STATIC_FIELD || !FinalFields.mayBeWritten(holder)) {
      return Cause.FINAL_FIELD_WRITE;
    }
    return operation.action().isAtomicUpdate() ? Cause.FINAL_FIELD_ATOMIC : null;
  }

  private Route throughHandle(Operation operation) throws IllegalAccessException {
    VarHandle handle = shared != null ? shared : handle();
    // The handle would add as a float where Unsafe adds the bits.
    boolean addsBits = operation.action() == Action.GET_AND_ADD && operation.type() != stored;
    Route route = new Route(this, operation, addsBits ? Form.COMPOSED : Form.FIELD, stored, handle);
    if (!Initialisation.isPending(handle)) {
      shared = handle;
      return route;
    }
    return Initialisation.isRunningInThisThread(holder)
        ? whileInitialising(route.thisTimeOnly())
        : lastResortThisTime(operation, Cause.STATIC_BEFORE_INITIALISATION);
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
