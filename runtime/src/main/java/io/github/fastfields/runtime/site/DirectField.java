package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.FieldMessage;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.ValueClasses;
import io.github.fastfields.runtime.place.Offsets;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Checks what a direct site assumes of its field, and makes its constants. */
public final class DirectField {
  /** No field lies here, so a site with this offset always takes its general path. */
  static final long NOWHERE = Long.MIN_VALUE;

  private DirectField() {}

  /**
   * The offset and VarHandle of a field. The handle is made with the caller's own rights, so this
   * gives nobody more than reflection would.
   */
  public static @Nullable Object[] constants(Lookup caller, FieldMessage expected) {
    try {
      Class<?> holder = classNamed(expected.owner(), caller);
      Field field = holder.getDeclaredField(expected.name());
      Offsets.check(field, false);
      if (suits(field, expected) && holder.isAssignableFrom(classNamed(expected.base(), caller))) {
        Lookup lookup = expected.named() ? caller : MethodHandles.privateLookupIn(holder, caller);
        VarHandle handle = lookup.unreflectVarHandle(field);
        return new Object[] {Offsets.ask(field), handle};
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError wrongGuess) {
      // The class is missing, different, or closed to the caller. The general path copes with all.
    }
    return new @Nullable Object[] {NOWHERE, null};
  }

  private static Class<?> classNamed(String name, Lookup caller) throws ClassNotFoundException {
    return Environment.current()
        .host
        .classNamed(name.replace('/', '.'), caller.lookupClass().getClassLoader());
  }

  private static boolean suits(Field field, FieldMessage expected) {
    String declaration =
        FieldMessage.declarationOf(field.getType().descriptorString(), field.getModifiers());
    return ValueType.of(field.getType()) == expected.type()
        && !(expected.writes() && Modifier.isFinal(field.getModifiers()))
        && !ValueClasses.mayBeFlat(field.getType())
        && (expected.declaration().isEmpty() || expected.declaration().equals(declaration));
  }
}
