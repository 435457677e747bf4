package io.github.fastfields.runtime.codegen;

import io.github.fastfields.runtime.abi.CallShape;
import io.github.fastfields.runtime.abi.Operation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles.Lookup;
import org.jspecify.annotations.Nullable;
import sun.misc.Unsafe;

/**
 * What generated code falls back on. It has a method for each CallShape, and uses its operation's.
 */
public abstract class SlowPath {
  protected final Operation operation;

  /** See {@link SiteMessage#hasTypedBase}. */
  final boolean hasTypedBase;

  protected SlowPath(Operation operation, boolean hasTypedBase) {
    this.hasTypedBase = hasTypedBase;
    this.operation = operation;
  }

  public abstract long bits(
      Unsafe unsafe, @Nullable Object base, long offset, long first, long second);

  public @Nullable Object reference(
      Unsafe unsafe,
      @Nullable Object base,
      long offset,
      @Nullable Object first,
      @Nullable Object second) {
    throw new AbstractMethodError();
  }

  /** Only code that holds an Unsafe may touch memory, as before it was rewritten. */
  protected void require(@Nullable Unsafe unsafe) {
    if (unsafe == null) {
      throw new NullPointerException(
          "Cannot invoke \"sun.misc.Unsafe." + operation.name() + "\" on null");
    }
  }

  /** That method as a call site's target. The look-up needs access to the subclass. */
  protected final MethodHandle asTarget(Lookup lookup) throws ReflectiveOperationException {
    CallShape shape = operation.shape();
    return lookup.bind(this, ShapeCode.methodName(shape), ShapeCode.typeOf(shape));
  }
}
