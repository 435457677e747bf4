package io.github.fastfields.transformers.rules.locking;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Jumps;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.Objects;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Proves that two blocks which spell their lock alike lock the same object. */
record SameLock(ClassEdit edit, MethodNode method, Flow flow, Jumps jumps) {
  boolean holds(SynchronizedBlock first, SynchronizedBlock second) {
    if (!jumps.hasOneEntry(first.start(), first.enter()) || !isEnteredAtItsStart(first, second)) {
      return false;
    }
    for (AbstractInsnNode exit : first.exits()) {
      if (!flow.sources(exit, 0).equals(flow.sources(first.enter(), 0))) {
        return false;
      }
    }
    for (AbstractInsnNode part : first.lock()) {
      if (part instanceof VarInsnNode load && isAssignedBetween(load.var, first, second)) {
        return false;
      }
      if (part instanceof FieldInsnNode read && !isFinal(read)) {
        return false;
      }
    }
    // The second block's frames must accept the lock as the first one's describe it.
    Object type = first.lockType();
    return !Opcodes.TOP.equals(type)
        && (Objects.equals(type, second.lockType()) || Code.OBJECT.equals(second.lockType()));
  }

  /** Whether all that runs between the two reads of the lock also lies between them. */
  private boolean isEnteredAtItsStart(SynchronizedBlock first, SynchronizedBlock second) {
    int start = indexOf(first.enter());
    int end = indexOf(second.enter());
    for (int position = start; position < end; position++) {
      for (AbstractInsnNode jump : jumps.to(method.instructions.get(position))) {
        if (indexOf(jump) < start || indexOf(jump) > end) {
          return false;
        }
      }
    }
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      boolean handlesInside = indexOf(block.handler) > start && indexOf(block.handler) < end;
      if (handlesInside && (indexOf(block.start) < start || indexOf(block.end) > end)) {
        return false;
      }
    }
    return true;
  }

  private static boolean isAssignedBetween(
      int slot, SynchronizedBlock first, SynchronizedBlock second) {
    for (AbstractInsnNode at = first.start(); !Code.same(at, second.start()); at = at.getNext()) {
      if (Code.assigns(at, slot)) {
        return true;
      }
    }
    return false;
  }

  /** Before Java 9, any method of a class could assign its final fields. */
  private boolean isFinal(FieldInsnNode read) {
    Member<FieldNode> field = edit.classes().resolveTrusted(read);
    if (field == null || !field.is(ACC_FINAL)) {
      return false;
    }
    for (MethodNode other : field.owner().methods) {
      if ((Code.same(other, method) || !other.name.startsWith("<")) && assigns(other, read)) {
        return false;
      }
    }
    return true;
  }

  private static boolean assigns(MethodNode method, FieldInsnNode read) {
    for (AbstractInsnNode instruction : method.instructions) {
      if ((instruction.getOpcode() == PUTFIELD || instruction.getOpcode() == PUTSTATIC)
          && ((FieldInsnNode) instruction).name.equals(read.name)) {
        return true;
      }
    }
    return false;
  }

  private int indexOf(AbstractInsnNode node) {
    return method.instructions.indexOf(node);
  }
}
