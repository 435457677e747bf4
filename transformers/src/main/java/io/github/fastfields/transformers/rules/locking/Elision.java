package io.github.fastfields.transformers.rules.locking;

import static org.objectweb.asm.Opcodes.NEW;

import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Use;
import io.github.fastfields.transformers.model.Reason;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * How to drop the locking of one type, such as {@code Vector}, for an instance that stays local.
 */
interface Elision {
  Reason ESCAPES =
      new Reason(
          "object-escapes",
          "The object may leave its method, or share a variable with one from elsewhere.",
          "Nothing is needed. If no other thread uses it, choose a type that does not lock.");
  Reason NO_EQUIVALENT =
      new Reason(
          "no-unlocked-equivalent",
          "One of the methods called on it returns a view, or has no exact equivalent without the"
              + " lock.",
          "Nothing is needed. For speed, choose a type that does not lock.");

  /** The internal name of the type. */
  String type();

  /** What the report shows for the replacement. */
  String text();

  /** Why a use rules out the replacement, or null if it does not. */
  @Nullable Reason obstacle(Flow flow, Aliases aliases, Use use);

  void rewrite(MethodNode method, Aliases aliases);

  /** Whether there is a lock to elide. */
  default boolean locks(Aliases aliases) {
    return true;
  }

  /** Whether an instruction's result is its own receiver. */
  default boolean returnsReceiver(AbstractInsnNode instruction) {
    return false;
  }

  default boolean isAllocation(AbstractInsnNode instruction) {
    return instruction.getOpcode() == NEW && ((TypeInsnNode) instruction).desc.equals(type());
  }
}
