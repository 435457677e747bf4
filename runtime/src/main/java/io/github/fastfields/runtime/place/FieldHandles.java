package io.github.fastfields.runtime.place;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.host.Cause;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** Makes the routes that reach one field through method handles and VarHandles. */
final class FieldHandles {
  private final FieldPlace place;
  private final Field field;
  private final Class<?> holder;

  /** One handle for all operations, so that a site's table of many classes stays in the cache. */
  private @Nullable VarHandle shared;

  FieldHandles(FieldPlace place, Field field) {
    this.place = place;
    this.field = field;
    this.holder = field.getDeclaringClass();
  }

  /** On supported API, with the rights that the runtime's module has. */
  Route supported(Operation operation) throws ReflectiveOperationException {
    FieldHandles.class.getModule().addReads(holder.getModule());
    Action action = operation.action();
    // No VarHandle writes a final field, and some flat fields have no ordered modes.
    boolean reflective =
        place.isClosedToLookups() || (place.isFinal() && action.writes()) || place.isFlat();
    if (reflective && !action.isAtomicUpdate()) {
      return getterOrSetter(operation, MethodHandles.lookup(), accessibleCopy());
    }
    VarHandle handle = shared != null ? shared : varHandle();
    shared = Initialisation.isPending(handle) ? null : handle;
    if (!supports(handle, action) && !action.isAtomicUpdate()) {
      return getterOrSetter(operation, MethodHandles.lookup(), accessibleCopy());
    }
    return through(operation, handle);
  }

  /** With the JDK's own look-up, for a flat field, which Unsafe cannot access. */
  Route trusted(Operation operation, Lookup lookup) throws ReflectiveOperationException {
    return operation.action().isAtomicUpdate()
        ? through(operation, lookup.unreflectVarHandle(field))
        : getterOrSetter(operation, lookup, field);
  }

  /** The VarHandle of a field of a value class may have only plain modes. */
  private static boolean supports(VarHandle handle, Action action) {
    return handle.isAccessModeSupported(
        action.isAtomicUpdate()
            ? VarHandle.AccessMode.COMPARE_AND_SET
            : VarHandle.AccessMode.GET_OPAQUE);
  }

  private Route through(Operation operation, VarHandle handle) {
    if (!supports(handle, operation.action())) {
      return Route.lastResort(place, operation, Cause.FLAT_FIELD);
    }
    // The handle would add as a float where Unsafe adds the bits.
    boolean addsBits = operation.action() == Action.GET_AND_ADD && operation.type() != place.stored;
    return new Route(place, operation, addsBits ? Form.COMPOSED : Form.FIELD, place.stored, handle);
  }

  private VarHandle varHandle() throws IllegalAccessException {
    try {
      return MethodHandles.privateLookupIn(holder, MethodHandles.lookup())
          .unreflectVarHandle(field);
    } catch (IllegalAccessException | IllegalArgumentException notOpen) {
      // A public field needs its package only to be exported.
      return MethodHandles.lookup().unreflectVarHandle(field);
    }
  }

  private Route getterOrSetter(Operation operation, Lookup lookup, Field accessed)
      throws IllegalAccessException {
    MethodHandle handle =
        operation.action().writes()
            ? lookup.unreflectSetter(accessed)
            : lookup.unreflectGetter(accessed);
    if (place.kind == Place.Kind.STATIC_FIELD) {
      handle = MethodHandles.dropArguments(handle, 0, Object.class);
    }
    return new Route(
        place, operation, Form.REFLECTIVE, place.stored, handle.asType(handle.type().erase()));
  }

  /** A copy, so that the program's own Field does not become accessible. */
  private Field accessibleCopy() throws NoSuchFieldException {
    for (Field copy : holder.getDeclaredFields()) {
      if (copy.equals(field)) {
        copy.setAccessible(true);
        return copy;
      }
    }
    throw new NoSuchFieldException(place.subject);
  }
}
