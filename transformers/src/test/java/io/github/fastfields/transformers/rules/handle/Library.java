package io.github.fastfields.transformers.rules.handle;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.VarHandle;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;

/** Uses handles that it is given, as a library does for the applications that share it. */
@SuppressWarnings({"rawtypes", "unchecked", "AtomicFieldUpdaterNotStaticFinal"})
public final class Library {
  public static AtomicIntegerFieldUpdater updater;
  public static VarHandle field;
  public static VarHandle staticField;
  public static MethodHandle direct;
  public static MethodHandle bound;

  public static final Class<?> BASE = Number.class;

  private Library() {}

  public static void onlyChecks(Object handle) {
    Objects.requireNonNull(handle);
  }

  public static int use(Object target) throws Throwable {
    return updater.get(target)
        + (int) field.get(target)
        + (int) staticField.get()
        + (int) direct.invokeExact()
        + (int) bound.invokeExact();
  }

  public static void forget() {
    updater = null;
    field = null;
    staticField = null;
    direct = null;
    bound = null;
  }
}
