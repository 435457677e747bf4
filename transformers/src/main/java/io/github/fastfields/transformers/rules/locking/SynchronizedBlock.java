package io.github.fastfields.transformers.rules.locking;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A {@code synchronized} block as compilers write it: the lock goes into a local of its own, from
 * which each {@code monitorexit} takes it.
 *
 * @param lock the instructions that name the lock: a local, a static field or a class literal, then
 *     any instance fields
 * @param slot that local
 * @param exits the block's {@code monitorexit} instructions, the handler's included
 */
record SynchronizedBlock(
    List<AbstractInsnNode> lock, int slot, AbstractInsnNode enter, List<AbstractInsnNode> exits) {

  /** The blocks whose lock has such a plain name, in the order of the code. */
  static List<SynchronizedBlock> allIn(MethodNode method) {
    List<SynchronizedBlock> blocks = new ArrayList<>();
    for (AbstractInsnNode instruction : method.instructions) {
      SynchronizedBlock block = instruction.getOpcode() == MONITORENTER ? at(instruction) : null;
      if (block != null) {
        blocks.add(block);
      }
    }
    return blocks;
  }

  /** Matches {@code dup, astore t, monitorenter}, or kotlinc's {@code astore t, aload t, ...}. */
  private static @Nullable SynchronizedBlock at(AbstractInsnNode enter) {
    AbstractInsnNode second = Code.previous(enter);
    AbstractInsnNode first = Code.previous(second);
    if (!(second instanceof VarInsnNode local)
        || !(local.getOpcode() == ASTORE
            ? first.getOpcode() == DUP
            : Code.isLocal(first, ASTORE, local.var))) {
      return null;
    }
    List<AbstractInsnNode> lock = new ArrayList<>();
    AbstractInsnNode at = Code.previous(first);
    for (; at.getOpcode() == GETFIELD; at = Code.previous(at)) {
      lock.add(0, at);
    }
    lock.add(0, at);
    List<AbstractInsnNode> exits = exitsOf(enter, local.var);
    boolean isPlain =
        at.getOpcode() == ALOAD || at.getOpcode() == GETSTATIC || Code.classLiteral(at) != null;
    return isPlain && !exits.isEmpty()
        ? new SynchronizedBlock(lock, local.var, enter, exits)
        : null;
  }

  private static List<AbstractInsnNode> exitsOf(AbstractInsnNode enter, int slot) {
    List<AbstractInsnNode> exits = new ArrayList<>();
    for (AbstractInsnNode at = Code.next(enter);
        at.getOpcode() >= 0 && !Code.assigns(at, slot);
        at = Code.next(at)) {
      if (at.getOpcode() == MONITOREXIT && Code.isLocal(Code.previous(at), ALOAD, slot)) {
        exits.add(at);
      }
    }
    return exits;
  }

  AbstractInsnNode start() {
    return lock.get(0);
  }

  AbstractInsnNode end() {
    return exits.get(exits.size() - 1);
  }

  /** The type that the block's frames give its lock, or null in a class without frames. */
  @Nullable Object lockType() {
    for (AbstractInsnNode at = enter; !Code.same(at, end()); at = at.getNext()) {
      if (at instanceof FrameNode frame) {
        return Frames.typeOfLocal(frame, slot);
      }
    }
    return null;
  }

  /** Whether both blocks spell their lock alike. That need not make it the same object. */
  boolean namesSameLockAs(SynchronizedBlock other) {
    return spelling().equals(other.spelling());
  }

  private List<String> spelling() {
    List<String> parts = new ArrayList<>();
    for (AbstractInsnNode part : lock) {
      if (part instanceof FieldInsnNode read) {
        parts.add(read.owner + "." + read.name + ":" + read.desc);
      } else {
        parts.add(
            part instanceof VarInsnNode load
                ? "local " + load.var
                : Code.classLiteral(part) + ".class");
      }
    }
    return parts;
  }

  String lockText() {
    AbstractInsnNode last = lock.get(lock.size() - 1);
    String literal = Code.classLiteral(last);
    if (literal != null) {
      return Code.simpleName(literal) + ".class";
    }
    return last instanceof FieldInsnNode read ? read.name : "lock";
  }
}
