package io.github.fastfields.transformers.analysis;

import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * An instruction that consumes a value.
 *
 * @param operand which of its operands the value is, from 0; a call's receiver comes first
 */
public record Use(AbstractInsnNode instruction, int operand) {
  public int opcode() {
    return instruction.getOpcode();
  }

  /** Whether the value is only tested for null, by a jump or by a check that returns nothing. */
  public boolean isNullTest() {
    return opcode() == IFNULL
        || opcode() == IFNONNULL
        || (operand == 0
            && Code.isNullCheck(instruction)
            && ((MethodInsnNode) instruction).desc.endsWith(")V"));
  }

  /** The call that the value is the receiver of, or null if it is used in another way. */
  public @Nullable MethodInsnNode asReceiver() {
    return operand == 0 && opcode() != INVOKESTATIC && instruction instanceof MethodInsnNode call
        ? call
        : null;
  }

  /** The type that a call declares for the value as an argument, or null if it is not one. */
  public @Nullable Type argumentType() {
    if (!(instruction instanceof MethodInsnNode call) || asReceiver() != null) {
      return null;
    }
    return Type.getArgumentTypes(call.desc)[opcode() == INVOKESTATIC ? operand : operand - 1];
  }
}
