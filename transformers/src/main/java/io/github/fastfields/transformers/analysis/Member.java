package io.github.fastfields.transformers.analysis;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import org.objectweb.asm.tree.ClassNode;

/**
 * A field or method that an instruction resolves to.
 *
 * @param owner the class that declares it, which may be a supertype of the one that is named
 */
public record Member<N>(ClassNode owner, N node, int access) {
  /** Whether it has all of the given access flags. */
  public boolean is(int flags) {
    return (access & flags) == flags;
  }

  /** Whether a call of this method may run another class's code instead. */
  public boolean canBeOverridden() {
    return (access & (ACC_PRIVATE | ACC_STATIC | ACC_FINAL)) == 0
        && (owner.access & ACC_FINAL) == 0;
  }
}
