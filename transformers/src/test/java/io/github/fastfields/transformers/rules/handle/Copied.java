package io.github.fastfields.transformers.rules.handle;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.function.Function;

/** A template of which each hidden copy is a class of its own, with its own field. */
@SuppressWarnings("ReferenceEquality")
public final class Copied implements Function<Object, Object> {
  private volatile int count = 5;
  private final Class<?> type = Number.class;
  private final VarHandle handle;

  public Copied() throws ReflectiveOperationException {
    handle = MethodHandles.lookup().findVarHandle(Copied.class, "count", int.class);
  }

  private void check(Object o) {
    if (o.getClass() != type && !type.isInstance(o)) {
      throw new IllegalArgumentException(
          type.getName().concat(" is not ").concat(o.getClass().getName()).trim());
    }
  }

  public static MethodHandles.Lookup lookup() {
    return MethodHandles.lookup();
  }

  @Override
  public Object apply(Object o) {
    check(o);
    return (int) handle.getVolatile((Object) this) + count;
  }
}
