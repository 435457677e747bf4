package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.DUP2_X2;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.LNEG;
import static org.objectweb.asm.Opcodes.LOR;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.LUSHR;
import static org.objectweb.asm.Opcodes.LXOR;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.SWAP;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Replaces a chain of field comparisons with one branch-free comparison. */
record ChainFusion(ClassEdit edit, MethodNode method, ComparisonChain chain) {
  /** Three longs: the differences so far, and the two values of the next field. */
  private static final int STACK = 6;

  void rewrite() {
    InsnList code = new InsnList();
    LabelNode original = new LabelNode();
    if (chain.throughOpenGetters()) {
      addGuard(code, 0, original);
      addGuard(code, chain.other(), original);
    }
    addComparison(code);
    if (chain.throughOpenGetters()) {
      code.add(original);
      code.add(Frames.of(localsAtStart()));
    }
    method.instructions.insertBefore(chain.start(), code);
    method.maxStack += STACK;
    edit.changed(method);
    removeUnreachable();
    edit.changed(method);
  }

  /** This, the argument and its copy, as the verifier sees them. Shrinkers drop a dead argument. */
  private List<Object> localsAtStart() {
    Object copy = null;
    for (AbstractInsnNode at = chain.start(); at != null; at = at.getPrevious()) {
      if (at instanceof FrameNode frame) {
        copy = copy == null ? Frames.typeOfLocal(frame, chain.other()) : copy;
        return List.of(edit.node().name, Frames.typeOfLocal(frame, 1), copy);
      } else if (copy == null && Code.assigns(at, chain.other())) {
        copy = Code.previous(at) instanceof TypeInsnNode cast ? cast.desc : edit.node().name;
      }
    }
    return List.of(edit.node().name, Code.OBJECT, copy == null ? edit.node().name : copy);
  }

  /** An instance of a subclass keeps the original code, since it may override the getters. */
  private void addGuard(InsnList code, int local, LabelNode original) {
    code.add(new VarInsnNode(ALOAD, local));
    code.add(
        new MethodInsnNode(INVOKEVIRTUAL, Code.OBJECT, "getClass", "()Ljava/lang/Class;", false));
    code.add(new LdcInsnNode(Type.getObjectType(edit.node().name)));
    code.add(new JumpInsnNode(IF_ACMPNE, original));
  }

  private void addComparison(InsnList code) {
    boolean isWide = false;
    for (FieldComparison test : chain.fields()) {
      isWide |= test.isWide();
    }
    for (int i = 0; i < chain.fields().size(); i++) {
      FieldComparison test = chain.fields().get(i);
      test.addDifference(code, chain.other(), chain.cast());
      if (isWide && !test.isWide()) {
        code.add(new InsnNode(I2L));
      }
      if (i > 0) {
        code.add(new InsnNode(isWide ? LOR : IOR));
      }
    }
    // The sign bit of ~d & (d - 1) is set only for d == 0. A jump might stay a jump in the JIT.
    if (isWide) {
      add(code, DUP2, LCONST_1, LSUB, DUP2_X2, POP2, LCONST_1, LNEG, LXOR, LAND);
      code.add(new IntInsnNode(BIPUSH, Long.SIZE - 1));
      add(code, LUSHR, L2I, IRETURN);
    } else {
      add(code, DUP, ICONST_1, ISUB, SWAP, ICONST_M1, IXOR, IAND);
      code.add(new IntInsnNode(BIPUSH, Integer.SIZE - 1));
      add(code, IUSHR, IRETURN);
    }
  }

  private static void add(InsnList code, int... opcodes) {
    for (int opcode : opcodes) {
      code.add(new InsnNode(opcode));
    }
  }

  /** The verifier would want frames for the old comparisons, now that nothing reaches them. */
  private void removeUnreachable() {
    Flow flow = Objects.requireNonNull(edit.flow(method));
    for (AbstractInsnNode node : method.instructions.toArray()) {
      if (flow.stackSize(node) < 0 && !(node instanceof LabelNode)) {
        method.instructions.remove(node);
      }
    }
    if (method.localVariables != null) {
      for (Iterator<LocalVariableNode> all = method.localVariables.iterator(); all.hasNext(); ) {
        LocalVariableNode variable = all.next();
        if (Code.same(Code.at(variable.start), Code.at(variable.end))) {
          all.remove();
        }
      }
    }
  }
}
