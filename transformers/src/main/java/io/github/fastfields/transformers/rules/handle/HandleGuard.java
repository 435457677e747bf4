package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.emit.Pin;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodInsnNode;

/** The generated method behind one site. Each site has its own, and so a profile of its own. */
record HandleGuard(Pin pin, HandleType type, int siteIndex) {
  /** A call that takes a handle and returns it, as the constant if it is the pinned one. */
  MethodInsnNode exchange() {
    String descriptor = "(" + type.descriptor + ")" + type.descriptor;
    String name = add("constant", descriptor, null);
    return new MethodInsnNode(INVOKESTATIC, pin.guards().name(), name, descriptor, false);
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
    Label failed = new Label();
    int target = operation != null && type.isUpdater() ? 1 : -1;
    boolean mayFail = pin.loadOrJump(code, 0, target, other, failed);
    finish(code, descriptor, operation);
    if (mayFail) {
      Frames.target(code, failed, descriptor, "java/lang/Throwable");
      code.visitInsn(POP);
    }
    Frames.target(code, other, descriptor);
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
