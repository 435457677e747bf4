package io.github.fastfields.runtime.link;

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
   * The offset, class and VarHandle of a field. The handle is made with the caller's own rights, so
   * this gives nobody more than reflection would.
   *
   * @param declaration the field's descriptor, after "final " if the caller only reads it
   */
  public static @Nullable Object[] constants(
      Lookup caller, String owner, String name, String declaration) {
    try {
      ClassLoader loader = caller.lookupClass().getClassLoader();
      Class<?> holder = Class.forName(owner.replace('/', '.'), false, loader);
      Field field = holder.getDeclaredField(name);
      Offsets.check(field, false);
      String modifier = Modifier.isFinal(field.getModifiers()) ? "final " : "";
      if (declaration.equals(modifier + field.getType().descriptorString())) {
        VarHandle handle = MethodHandles.privateLookupIn(holder, caller).unreflectVarHandle(field);
        return new Object[] {Offsets.ask(field), holder, handle};
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError wrongGuess) {
      // The class is missing, different, or closed to the caller. The linked path copes with all.
    }
    return new @Nullable Object[] {NOWHERE, Void.class, null};
  }
}
