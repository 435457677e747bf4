package io.github.fastfields.agent.host;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.SIPUSH;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.backend.InternalBackend;
import io.github.fastfields.runtime.backend.ValueClasses;
import io.github.fastfields.transformers.rules.unsafe.LinkedCall;
import java.lang.reflect.Method;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes one method of the patched Unsafe: anew, or as the JDK's code that it is visited with. */
final class UnsafeMethod extends MethodVisitor {
  static final int NOT_NOTED = -1;

  private static final String REFUSAL = "java/lang/UnsupportedOperationException";

  private final String name;
  private final String descriptor;
  private final int noted;

  /** Takes the operation's index as {@code noted}, if the method is to note its callers. */
  UnsafeMethod(MethodVisitor code, String name, String descriptor, int noted) {
    super(ASM9, code);
    this.name = name;
    this.descriptor = descriptor;
    this.noted = noted;
  }

  /** Writes a call of the runtime, or else of the internal Unsafe. */
  void writeAnew(boolean isLinked) {
    note();
    if (isLinked) {
      link();
    } else {
      forward();
    }
    mv.visitMaxs(0, 0);
  }

  @Override
  public void visitCode() {
    super.visitCode();
    note();
  }

  private void note() {
    if (noted != NOT_NOTED) {
      mv.visitVarInsn(ALOAD, 0);
      mv.visitIntInsn(SIPUSH, noted);
      mv.visitMethodInsn(INVOKESTATIC, Bridge.NAME, "note", Bridge.NOTE, false);
    }
  }

  private void link() {
    Operation operation = Operation.find(name, descriptor);
    if (operation != null) {
      SiteMessage site =
          new SiteMessage(descriptor, UnsafeShape.UNSAFE, name, 0, SiteMessage.SHARED);
      LinkedCall.write(mv, Bridge.NAME, operation, site);
    } else {
      LinkedCall.loadParameters(mv, asStatic(), 0);
      LinkedCall.dynamic(mv, Bridge.NAME, Requests.MEMBER, asStatic(), name);
      returnResult();
    }
  }

  private void forward() {
    Method internal = InternalBackend.counterpartOf(name, descriptor);
    if (internal == null) {
      refuse(String.valueOf(InternalBackend.lacking(name).getMessage()));
      return;
    }
    if (takesField()) {
      rejectClassesThat("isHidden", "hidden");
      rejectClassesThat("isRecord", "record");
      if (ValueClasses.MAY_FLATTEN) {
        rejectClassesThat("isValue", "value");
      }
    }
    String owner = InternalBackend.UNSAFE;
    mv.visitMethodInsn(INVOKESTATIC, owner, "getUnsafe", "()L" + owner + ";", false);
    LinkedCall.loadParameters(mv, asStatic(), 1);
    mv.visitMethodInsn(
        INVOKEVIRTUAL, owner, internal.getName(), Type.getMethodDescriptor(internal), false);
    if (internal.getReturnType() == long.class && descriptor.endsWith(")I")) {
      mv.visitInsn(L2I);
    }
    returnResult();
  }

  private void rejectClassesThat(String test, String kind) {
    Label accepted = new Label();
    mv.visitVarInsn(ALOAD, 1);
    mv.visitMethodInsn(
        INVOKEVIRTUAL,
        "java/lang/reflect/Field",
        "getDeclaringClass",
        "()Ljava/lang/Class;",
        false);
    mv.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Class", test, "()Z", false);
    mv.visitJumpInsn(IFEQ, accepted);
    refuse("can't get field offset on a " + kind + " class");
    mv.visitLabel(accepted);
    mv.visitFrame(F_SAME, 0, null, 0, null);
  }

  private void refuse(String message) {
    mv.visitTypeInsn(NEW, REFUSAL);
    mv.visitInsn(DUP);
    mv.visitLdcInsn(message);
    mv.visitMethodInsn(INVOKESPECIAL, REFUSAL, "<init>", "(Ljava/lang/String;)V", false);
    mv.visitInsn(ATHROW);
  }

  private void returnResult() {
    mv.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
  }

  private boolean takesField() {
    return descriptor.startsWith("(Ljava/lang/reflect/Field;");
  }

  private String asStatic() {
    return "(L" + UnsafeShape.UNSAFE + ";" + descriptor.substring(1);
  }
}
