package io.github.fastfields.transformers.rules.locking;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Use;
import io.github.fastfields.transformers.model.Reason;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** A {@code new Object()} that is only ever synchronized on is no longer locked. */
final class LockObjectElision implements Elision {
  @Override
  public String type() {
    return Code.OBJECT;
  }

  @Override
  public String text() {
    return "new Object(), never locked";
  }

  @Override
  public boolean locks(Aliases aliases) {
    for (Use use : aliases.uses()) {
      if (use.opcode() == MONITORENTER) {
        return true;
      }
    }
    return false;
  }

  @Override
  public @Nullable Reason obstacle(Flow flow, Aliases aliases, Use use) {
    if (!isMonitor(use)) {
      return Code.calls(use.asReceiver(), Code.OBJECT, "<init>") ? null : ESCAPES;
    }
    // Synchronizing on null must still throw.
    for (AbstractInsnNode source : flow.sources(use.instruction(), 0)) {
      if (!isAllocation(source)) {
        return ESCAPES;
      }
    }
    return null;
  }

  private static boolean isMonitor(Use use) {
    return use.opcode() == MONITORENTER || use.opcode() == MONITOREXIT;
  }

  @Override
  public void rewrite(MethodNode method, Aliases aliases) {
    for (Use use : aliases.uses()) {
      if (isMonitor(use)) {
        method.instructions.set(use.instruction(), new InsnNode(POP));
      }
    }
    // A range in which a handler guards its own monitorexit now guards nothing.
    for (Iterator<TryCatchBlockNode> blocks = method.tryCatchBlocks.iterator();
        blocks.hasNext(); ) {
      if (onlyMovesValues(blocks.next())) {
        blocks.remove();
      }
    }
  }

  private static boolean onlyMovesValues(TryCatchBlockNode block) {
    if (!Code.same(Code.at(block.start), Code.at(block.handler))) {
      return false;
    }
    for (AbstractInsnNode at = block.start; !Code.same(at, block.end); at = at.getNext()) {
      int opcode = at.getOpcode();
      if (opcode >= 0 && opcode != ASTORE && opcode != ALOAD && opcode != POP) {
        return false;
      }
    }
    return true;
  }
}
