package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.rules.unsafe.KnownField;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * A call such as {@code UNSAFE.getAndAddInt(this, COUNT, 1)} that is proven to touch one field.
 *
 * @param holder the class from whose static final field the offset comes, if it is always one
 * @param holderIsInitialized whether the call cannot be what first initialises that class
 * @param offsetIsConstant whether C2 knows the offset. Only then does it treat the call as an
 *     access to the field, which it may hoist out of a loop.
 */
record ProvenAccess(
    Operation operation,
    KnownField field,
    @Nullable String holder,
    boolean holderIsInitialized,
    boolean offsetIsConstant) {
  /** Whether Unsafe can store in the field what its type forbids. */
  boolean hasNarrowType() {
    String type = field.descriptor();
    return type.equals("Z") || (type.length() > 1 && !type.equals("Ljava/lang/Object;"));
  }

  boolean readsNarrowType() {
    return hasNarrowType()
        && (!operation.action().writes() || operation.action() == Action.GET_AND_SET);
  }

  /** Whether a plain access must stay where it is in a loop, as Unsafe's does. */
  boolean needsOpaqueMode() {
    return operation.action().isPlain() && !offsetIsConstant;
  }

  /**
   * Whether the handle can be a static field of the calling class. That needs a static initialiser,
   * and adding one would change the default serialVersionUID; a class that holds the offset has
   * one.
   */
  boolean fitsIn(ClassNode caller) {
    return caller.name.equals(holder) && (caller.access & ACC_INTERFACE) == 0;
  }
}
