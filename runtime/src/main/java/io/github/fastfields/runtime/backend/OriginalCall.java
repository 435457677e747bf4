package io.github.fastfields.runtime.backend;

import io.github.fastfields.runtime.abi.Operation;

/**
 * A method of one of the JDK's two Unsafe classes, for generated code to call.
 *
 * @param receiver the instance of that class
 * @param takesType whether a {@code Class} follows the offset, for the type of the field
 */
public record OriginalCall(Operation operation, Object receiver, String name, boolean takesType) {
  /** The method that the program called, which the JDK may warn about or refuse. */
  public static OriginalCall onUnsafe(Operation operation) {
    return new OriginalCall(operation, RealUnsafe.INSTANCE, operation.name(), false);
  }

  public String owner() {
    return receiver.getClass().getName().replace('.', '/');
  }

  public boolean isInternal() {
    return receiver != RealUnsafe.INSTANCE;
  }
}
