package io.github.fastfields.runtime.backend;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.runtime.abi.ValueType;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * What the runtime needs from the JVM beyond supported API: where things lie in memory, and a way
 * to make the accesses that Java has no other way for.
 */
public interface Backend {
  /** The offset of a field, real or computed; or -1 if none can be computed. */
  long offsetOf(Field field);

  int arrayBaseOffset(ValueType element);

  /** The width of a reference in an array. */
  int referenceSize();

  int addressSize();

  /** How the internal Unsafe performs an operation; null without it, or if this JDK's lacks it. */
  @Nullable OriginalCall internalCall(Operation operation);

  /**
   * Calls one of the methods that {@code deny} does not refuse.
   *
   * @throws NoSuchMethodException if the JDK no longer has it
   */
  Object callUnrefused(String name, Object... arguments) throws NoSuchMethodException;

  /** Whether the JDK lets a module write a final instance field by reflection, with no warning. */
  boolean mayWriteFinal(Module writer, Field field);

  /** Whether the JVM stores a value object inside this field, or may for all that can be told. */
  boolean isFlat(Field field);

  /** The value of one of Unsafe's constants. */
  default int valueOf(UnrefusedMember constant) {
    ValueType element = constant.element();
    if (element == null) {
      return constant.name().equals("ADDRESS_SIZE") ? addressSize() : -1;
    }
    return constant.name().endsWith("OFFSET") ? arrayBaseOffset(element) : sizeOf(element);
  }

  default int sizeOf(ValueType type) {
    return type == ValueType.REFERENCE ? referenceSize() : type.primitiveSize();
  }
}
