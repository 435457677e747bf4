package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.place.Offsets;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodHandles.Lookup;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import org.jspecify.annotations.Nullable;

/** Checks the guess behind a direct site, and makes its constants. */
public final class DirectField {
  /** No field lies here, so sites with this offset always run linked. */
  private static final long NOWHERE = Long.MIN_VALUE;

  private DirectField() {}

  /**
   * The offset, VarHandle and class of a field. The handle is made with the caller's own rights, so
   * this gives nobody more than reflection would.
   *
   * @param parts the field's class, name, descriptor and modifiers, and whether the caller's own
   *     instructions name it
   */
  public static @Nullable Object[] constants(Lookup caller, String[] parts) {
    try {
      ClassLoader loader = caller.lookupClass().getClassLoader();
      Class<?> holder = Class.forName(parts[0].replace('/', '.'), false, loader);
      Field field = holder.getDeclaredField(parts[1]);
      Offsets.check(field, false);
      if (field.getType().descriptorString().equals(parts[2])
          && (field.getModifiers() & Modifier.fieldModifiers()) == Integer.parseInt(parts[3])) {
        boolean named = Boolean.parseBoolean(parts[4]);
        Lookup lookup = named ? caller : MethodHandles.privateLookupIn(holder, caller);
        VarHandle handle = lookup.unreflectVarHandle(field);
        return new Object[] {Offsets.ask(field), handle, holder};
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError wrongGuess) {
      // The class is missing, different, or closed to the caller. The linked path copes with all.
    }
    return new @Nullable Object[] {NOWHERE, null, Void.class};
  }
}
