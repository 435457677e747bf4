package io.github.fastfields.runtime.site;

import io.github.fastfields.runtime.abi.FieldMessage;
import io.github.fastfields.runtime.host.Host;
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
   */
  public static @Nullable Object[] constants(Lookup caller, FieldMessage guess) {
    try {
      ClassLoader loader = caller.lookupClass().getClassLoader();
      Class<?> holder = Host.current().classNamed(guess.owner().replace('/', '.'), loader);
      Field field = holder.getDeclaredField(guess.name());
      Offsets.check(field, false);
      if (field.getType().descriptorString().equals(guess.descriptor())
          && (field.getModifiers() & Modifier.fieldModifiers()) == guess.modifiers()) {
        Lookup lookup = guess.named() ? caller : MethodHandles.privateLookupIn(holder, caller);
        VarHandle handle = lookup.unreflectVarHandle(field);
        return new Object[] {Offsets.ask(field), handle, holder};
      }
    } catch (ReflectiveOperationException | RuntimeException | LinkageError wrongGuess) {
      // The class is missing, different, or closed to the caller. The linked path copes with all.
    }
    return new @Nullable Object[] {NOWHERE, null, Void.class};
  }
}
