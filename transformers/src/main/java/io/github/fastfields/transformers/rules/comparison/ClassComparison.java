package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.transformers.analysis.Code;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The instructions that compare the top two values on the stack as classes: {@code ==}, one of the
 * {@code equals} methods that compilers call, or the null-safe sequence of scalac.
 *
 * @param last either a call that leaves a boolean, or an {@code if_acmp}
 * @param temporary the local in which scalac leaves the second operand, or -1
 */
record ClassComparison(AbstractInsnNode first, AbstractInsnNode last, int temporary) {
  private static final String OF_TWO = "(Ljava/lang/Object;Ljava/lang/Object;)Z";

  /** The comparison that starts at an instruction, or null. */
  static @Nullable ClassComparison at(AbstractInsnNode first) {
    int opcode = first.getOpcode();
    if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE || isEquals(first) || isNullSafeEquals(first)) {
      return new ClassComparison(first, first, -1);
    }
    return opcode == ASTORE ? ofScala((VarInsnNode) first) : null;
  }

  static boolean isEquals(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && call.getOpcode() == INVOKEVIRTUAL
        && call.name.equals("equals")
        && call.desc.equals("(Ljava/lang/Object;)Z");
  }

  /** Kotlin's {@code ==} is a call into its runtime, which may have been relocated. */
  static boolean isNullSafeEquals(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && call.getOpcode() == INVOKESTATIC
        && call.desc.equals(OF_TWO)
        && (Code.calls(call, "java/util/Objects", "equals")
            || (call.owner.endsWith("/jvm/internal/Intrinsics") && call.name.equals("areEqual")));
  }

  /** {@code t = b; a == null ? t == null : a.equals(t)}, as the condition of a jump. */
  private static @Nullable ClassComparison ofScala(VarInsnNode store) {
    int[] listing = {DUP, IFNONNULL, POP, ALOAD, IFNULL, GOTO, ALOAD, INVOKEVIRTUAL};
    AbstractInsnNode[] found = new AbstractInsnNode[listing.length];
    AbstractInsnNode at = store;
    for (int i = 0; i < listing.length; i++) {
      at = Code.next(at);
      found[i] = at;
      if (listing[i] == ALOAD
          ? !Code.isLocal(at, ALOAD, store.var)
          : at.getOpcode() != listing[i]) {
        return null;
      }
    }
    if (!isEquals(at)
        || !Code.same(Code.at(((JumpInsnNode) found[1]).label), found[6])
        || !(Code.next(at) instanceof JumpInsnNode branch)
        || (branch.getOpcode() != IFEQ && branch.getOpcode() != IFNE)) {
      return null;
    }
    ClassComparison comparison = new ClassComparison(store, at, store.var);
    // Only this way out of the null case matters: the other needs both operands to be null.
    AbstractInsnNode oneIsNull = Code.destination(((JumpInsnNode) found[5]).label);
    return Code.same(oneIsNull, Code.destination(comparison.whenDifferent())) ? comparison : null;
  }

  /** The jump that acts on the result, or null if the result is used as a value. */
  @Nullable JumpInsnNode branch() {
    AbstractInsnNode next = last instanceof JumpInsnNode ? last : Code.next(last);
    int opcode = next.getOpcode();
    return Code.same(next, last) || opcode == IFEQ || opcode == IFNE ? (JumpInsnNode) next : null;
  }

  boolean jumpsWhenEqual() {
    JumpInsnNode branch = branch();
    return branch != null && (branch.getOpcode() == IF_ACMPEQ || branch.getOpcode() == IFNE);
  }

  /** The first instruction that only runs when the operands differ, if there is a branch. */
  AbstractInsnNode whenDifferent() {
    JumpInsnNode branch = branch();
    if (branch == null) {
      return Code.next(last);
    }
    return jumpsWhenEqual() ? Code.next(branch) : Code.at(branch.label);
  }

  /** Whether a null first operand throws. */
  boolean dereferencesFirst() {
    return temporary < 0 && isEquals(last);
  }
}
