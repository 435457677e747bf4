package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.ArrayList;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Puts a fast path in front of one method's calls. Each call stays where it is, since the JDK
 * checks access by its caller, and so exceptions and their stack traces stay too.
 */
final class Detours {
  /** The most that one site adds to its method. */
  static final int BYTES_PER_SITE = 38;

  private final ClassEdit edit;
  private final MethodNode method;
  private final FastPaths paths;
  private final TypeStates states;

  /** The local that holds the value of a write. */
  private final int spare;

  Detours(ClassEdit edit, MethodNode method, FastPaths paths) {
    this.edit = edit;
    this.method = method;
    this.paths = paths;
    this.states = new TypeStates(edit, method);
    this.spare = method.maxLocals;
    method.maxStack += 4;
    edit.changed(method);
  }

  void add(FieldCall call) {
    LabelNode done = new LabelNode();
    method.instructions.insertBefore(
        call.instruction(), call.writes() ? write(call, done) : read(call, done));
    InsnList end = new InsnList();
    end.add(done);
    FrameNode after = states.after(call);
    if (after != null) {
      end.add(after);
    }
    // The jump needs an instruction of its own before another frame, or where dead code ends.
    AbstractInsnNode next = Code.next(call.instruction());
    if (next.getOpcode() < 0 || (after != null && Frames.between(call.instruction(), next))) {
      end.add(new InsnNode(NOP));
    }
    method.instructions.insert(call.instruction(), end);
  }

  private InsnList read(FieldCall call, LabelNode done) {
    boolean isWide = call.carrier().getSize() == 2;
    LabelNode original = new LabelNode();
    InsnList code = new InsnList();
    code.add(new InsnNode(DUP2));
    code.add(paths.tryRead(call));
    code.add(new InsnNode(isWide ? DUP2 : DUP));
    code.add(paths.isMiss(call));
    code.add(new JumpInsnNode(IFNE, original));
    code.add(paths.valueOf(call));
    code.add(new JumpInsnNode(GOTO, done));
    code.add(original);
    FrameNode frame = states.before(call);
    if (frame != null) {
      frame.stack = new ArrayList<>(frame.stack);
      frame.stack.add(isWide ? Opcodes.LONG : Code.OBJECT);
      code.add(frame);
    }
    code.add(new InsnNode(isWide ? POP2 : POP));
    return code;
  }

  private InsnList write(FieldCall call, LabelNode done) {
    Type value = call.value();
    method.maxLocals = Math.max(method.maxLocals, spare + value.getSize());
    LabelNode original = new LabelNode();
    InsnList code = new InsnList();
    if (value.getSort() == Type.OBJECT && edit.majorVersion() < Opcodes.V1_7) {
      // The old verifier would load classes to merge the types that the local has had.
      code.add(new TypeInsnNode(CHECKCAST, Code.OBJECT));
    }
    code.add(new VarInsnNode(value.getOpcode(ISTORE), spare));
    code.add(new InsnNode(DUP2));
    code.add(new VarInsnNode(value.getOpcode(ILOAD), spare));
    code.add(paths.tryWrite(call));
    code.add(new JumpInsnNode(IFEQ, original));
    code.add(new InsnNode(POP2));
    clearSpare(code, value);
    code.add(new JumpInsnNode(GOTO, done));
    code.add(original);
    FrameNode frame = states.before(call);
    if (frame != null) {
      moveTopToSpare(frame);
      code.add(frame);
    }
    code.add(new VarInsnNode(value.getOpcode(ILOAD), spare));
    clearSpare(code, value);
    return code;
  }

  /** The local would keep the value alive until the method returns. */
  private void clearSpare(InsnList code, Type value) {
    if (value.getSort() == Type.OBJECT) {
      code.add(new InsnNode(ACONST_NULL));
      code.add(new VarInsnNode(ASTORE, spare));
    }
  }

  private void moveTopToSpare(FrameNode frame) {
    frame.stack = new ArrayList<>(frame.stack);
    Object value = frame.stack.remove(frame.stack.size() - 1);
    boolean isReference = value instanceof String || Opcodes.NULL.equals(value);
    frame.local = Frames.localsWith(frame, spare, isReference ? Code.OBJECT : value);
  }
}
