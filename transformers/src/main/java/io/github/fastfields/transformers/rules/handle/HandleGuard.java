package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.spi.Pin;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The generated method behind one site. Each site has its own, and so a profile of its own. */
record HandleGuard(Pin pin, HandleType type, int siteIndex) {
  /**
   * Code that takes a handle and leaves it, as the constant if it is the pinned one.
   *
   * @param target the local with an object that the handle may be for, or -1
   */
  InsnList exchange(int target) {
    String descriptor = "(" + type.descriptor + "Ljava/lang/Object;)" + type.descriptor;
    String name = add("constant", descriptor, null);
    InsnList code = new InsnList();
    code.add(target < 0 ? new InsnNode(ACONST_NULL) : new VarInsnNode(ALOAD, target));
    code.add(pin.guards().call(name, descriptor));
    return code;
  }

  /** Turns an operation on a handle into a call of its guarded accessor. */
  void redirect(MethodInsnNode operation) {
    String descriptor = Code.withReceiver(operation.owner, operation.desc);
    operation.name = add(operation.name, descriptor, operation);
    operation.desc = descriptor;
    operation.owner = pin.guards().name();
    operation.setOpcode(INVOKESTATIC);
  }

  private String add(String nameHint, String descriptor, @Nullable MethodInsnNode operation) {
    String name = nameHint + "$site" + siteIndex;
    MethodVisitor code = pin.guards().addMethod(name, descriptor);
    Label other = new Label();
    if (type.isUpdater()) {
      pin.loadIfPinnedOrJump(code, 0, other);
    } else {
      pin.test(code, 0, -1);
      code.visitJumpInsn(IFEQ, other);
      pin.loadConstant(code);
    }
    finish(code, descriptor, operation);
    Frames.target(code, other, descriptor);
    if (type.isUpdater()) {
      pin.test(code, 0, 1);
      code.visitInsn(POP);
    }
    code.visitVarInsn(ALOAD, 0);
    finish(code, descriptor, operation);
    code.visitMaxs(0, 0);
    return name;
  }

  private static void finish(
      MethodVisitor code, String descriptor, @Nullable MethodInsnNode operation) {
    if (operation != null) {
      Code.loadParameters(code, descriptor, 1);
      code.visitMethodInsn(INVOKEVIRTUAL, operation.owner, operation.name, operation.desc, false);
    }
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
  }
}
