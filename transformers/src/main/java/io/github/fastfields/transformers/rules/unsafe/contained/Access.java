package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;

import io.github.fastfields.runtime.table.Operation;
import io.github.fastfields.transformers.rules.unsafe.site.KnownField;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;

/**
 * A call such as {@code UNSAFE.getAndAddInt(this, COUNT, 1)} that is proven to touch one field.
 *
 * @param holder the class from whose static final field the offset comes, if it is always one
 * @param holderIsInitialized whether the call cannot be what first initialises that class
 */
record Access(
    Operation operation, KnownField field, @Nullable String holder, boolean holderIsInitialized) {

  /**
   * Whether the constant that replaces the offset can be a field of the calling class. If the
   * offset is that class's own, its initialiser exists and has started before any valid access.
   */
  boolean fitsIn(ClassNode caller) {
    return caller.name.equals(holder) && (caller.access & ACC_INTERFACE) == 0;
  }
}
