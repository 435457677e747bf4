package io.github.fastfields.transformers.rules.locking;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DCMPG;
import static org.objectweb.asm.Opcodes.DSTORE;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LDIV;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.analysis.Jumps;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The straight code from one block's normal exit to the next block's entry. Nothing else jumps into
 * it and it runs forwards, so it crosses no loop's back edge.
 *
 * @param jump the {@code goto} from that exit past the first block's handler
 */
record GapBetweenBlocks(
    MethodNode method, SynchronizedBlock first, JumpInsnNode jump, SynchronizedBlock second) {
  private static final int INSTRUCTION_LIMIT = 32;

  static @Nullable GapBetweenBlocks after(
      MethodNode method, Jumps jumps, SynchronizedBlock first, List<SynchronizedBlock> blocks) {
    AbstractInsnNode handlerEnd = Code.next(Code.next(first.end()));
    if (handlerEnd.getOpcode() != ATHROW) {
      // Ecj leaves the exception on the stack.
      handlerEnd = Code.next(first.end());
    }
    JumpInsnNode jump = null;
    AbstractInsnNode at = handlerEnd.getOpcode() == ATHROW ? handlerEnd.getNext() : null;
    for (int count = 0; at != null && count < INSTRUCTION_LIMIT; at = at.getNext()) {
      for (AbstractInsnNode arrival : jumps.to(at)) {
        if (jump != null || count > 0 || !leaves(first, arrival)) {
          return null;
        }
        jump = (JumpInsnNode) arrival;
      }
      if (!Jumps.targetsOf(at).isEmpty() || (at instanceof FrameNode && count > 0)) {
        return null;
      }
      if (at.getOpcode() == MONITORENTER) {
        return jump == null ? null : upTo(at, method, first, jump, blocks);
      }
      count += at.getOpcode() >= 0 ? 1 : 0;
    }
    return null;
  }

  private static boolean leaves(SynchronizedBlock block, AbstractInsnNode jump) {
    return jump.getOpcode() == GOTO
        && Code.previous(jump).getOpcode() == MONITOREXIT
        && block.exits().contains(Code.previous(jump))
        && !Frames.between(Code.previous(jump), jump);
  }

  private static @Nullable GapBetweenBlocks upTo(
      AbstractInsnNode enter,
      MethodNode method,
      SynchronizedBlock first,
      JumpInsnNode jump,
      List<SynchronizedBlock> all) {
    for (SynchronizedBlock second : all) {
      if (Code.same(second.enter(), enter)) {
        return new GapBetweenBlocks(method, first, jump, second);
      }
    }
    return null;
  }

  /** Whether the gap only computes, on locals and on plain fields of its own object or class. */
  boolean isHarmless(ClassNode owner, Flow flow) {
    FrameNode frame = frame();
    for (AbstractInsnNode at = Code.at(jump.label);
        !Code.same(at, second.start());
        at = Code.next(at)) {
      boolean harmless =
          at instanceof FieldInsnNode access ? isOwnPlainField(owner, flow, access) : computes(at);
      if (!harmless || (frame != null && !fits(at, frame))) {
        return false;
      }
    }
    return true;
  }

  private static boolean computes(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    if (instruction instanceof LdcInsnNode constant) {
      return constant.cst instanceof Number || constant.cst instanceof String;
    }
    boolean mayDivideByZero = opcode == IDIV || opcode == LDIV || opcode == IREM || opcode == LREM;
    return (opcode >= NOP && opcode <= ALOAD)
        || (opcode >= ISTORE && opcode <= ASTORE)
        || (opcode >= POP && opcode <= DCMPG && !mayDivideByZero);
  }

  /** An instance method may run, and would block on a static, while its class is initialised. */
  private boolean isOwnPlainField(ClassNode owner, Flow flow, FieldInsnNode access) {
    FieldNode field =
        access.owner.equals(owner.name) ? Classes.field(owner, access.name, access.desc) : null;
    boolean isStatic = access.getOpcode() == GETSTATIC || access.getOpcode() == PUTSTATIC;
    return field != null
        && !Code.has(field.access, ACC_VOLATILE)
        && isStatic == Code.has(method.access, ACC_STATIC)
        && (isStatic || Code.same(flow.source(access, 0), flow.parameters().get(0)));
  }

  /** Whether the frame at the start of the gap, which its handler takes, holds after a store. */
  private static boolean fits(AbstractInsnNode instruction, FrameNode frame) {
    int opcode = instruction.getOpcode();
    if (opcode < ISTORE || opcode > ASTORE) {
      return true;
    }
    int slot = ((VarInsnNode) instruction).var;
    List<Object> stored =
        List.of(Opcodes.INTEGER, Opcodes.LONG, Opcodes.FLOAT, Opcodes.DOUBLE, Code.OBJECT);
    if (Frames.typeOfLocal(frame, slot).equals(stored.get(opcode - ISTORE))) {
      return true;
    }
    int last = opcode == LSTORE || opcode == DSTORE ? slot + 1 : slot;
    return Frames.typeOfLocal(frame, slot).equals(Opcodes.TOP)
        && Frames.typeOfLocal(frame, last).equals(Opcodes.TOP)
        && (slot == 0 || Frames.slotsOf(Frames.typeOfLocal(frame, slot - 1)) == 1);
  }

  private @Nullable FrameNode frame() {
    for (AbstractInsnNode at = jump.label; at.getOpcode() < 0; at = at.getNext()) {
      if (at instanceof FrameNode frame) {
        return frame;
      }
    }
    return null;
  }

  /**
   * Carries the lock across in the local {@code held}. HotSpot compiles a method only if each exit
   * takes the very value that was entered, and if a handler unlocks it wherever an instruction of a
   * kind that can throw runs under it. So the gap gets a handler, though nothing in it throws.
   */
  void close(int held) {
    InsnList code = method.instructions;
    FrameNode frame = frame();
    Object lock = Objects.requireNonNullElse(first.lockType(), Code.OBJECT);
    LabelNode handler = new LabelNode();
    LabelNode start = new LabelNode();
    LabelNode end = new LabelNode();
    InsnList opening = new InsnList();
    opening.add(handler);
    if (frame != null) {
      opening.add(Frames.of(Frames.localsWith(frame, held, lock), "java/lang/Throwable"));
    }
    opening.add(new VarInsnNode(ALOAD, held));
    opening.add(new InsnNode(MONITOREXIT));
    opening.add(new InsnNode(ATHROW));
    opening.add(start);
    if (frame != null) {
      opening.add(Frames.of(Frames.localsWith(frame, held, lock), frame.stack.toArray()));
      code.remove(frame);
    }
    // After the old labels, so that the handlers around the gap are around this one too.
    code.insertBefore(Code.at(jump.label), opening);
    code.set(Code.previous(jump), new VarInsnNode(ASTORE, held));
    jump.label = start;

    // The lock is read again as before, and then gives way to the one that is held.
    AbstractInsnNode enter = second.enter();
    code.insertBefore(Code.previous(Code.previous(enter)), end);
    code.insertBefore(enter, new InsnNode(POP));
    code.insertBefore(enter, new VarInsnNode(ALOAD, held));
    code.insertBefore(enter, new VarInsnNode(ASTORE, second.slot()));
    code.remove(enter);
    method.tryCatchBlocks.add(0, new TryCatchBlockNode(start, end, handler, null));
  }
}
