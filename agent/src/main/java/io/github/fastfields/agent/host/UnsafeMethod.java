package io.github.fastfields.agent.host;

import static org.objectweb.asm.Opcodes.ALOAD;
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

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.abi.SiteMessage;
import io.github.fastfields.runtime.backend.InternalBackend;
import io.github.fastfields.runtime.backend.ValueClasses;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.rules.unsafe.LinkedCall;
import java.lang.reflect.Method;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes one method of the patched Unsafe anew. */
final class UnsafeMethod {
  private static final String REFUSAL = "java/lang/UnsupportedOperationException";

  private final MethodVisitor code;
  private final String name;
  private final String descriptor;

  UnsafeMethod(MethodVisitor code, String name, String descriptor) {
    this.code = code;
    this.name = name;
    this.descriptor = descriptor;
  }

  /** Writes a call of the runtime, or else of the internal Unsafe. */
  void write(boolean isLinked) {
    if (isLinked) {
      link();
    } else {
      forward();
    }
    code.visitMaxs(0, 0);
  }

  private void link() {
    Operation operation = Operation.find(name, descriptor);
    if (operation != null) {
      SiteMessage site =
          new SiteMessage(descriptor, UnsafeShape.UNSAFE, name, 0, SiteMessage.SHARED);
      LinkedCall.write(code, Bridge.NAME, operation, site);
    } else {
      Code.loadParameters(code, asStatic(), 0);
      LinkedCall.dynamic(code, Bridge.NAME, Requests.MEMBER, asStatic(), name);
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
    code.visitMethodInsn(INVOKESTATIC, owner, "getUnsafe", "()L" + owner + ";", false);
    Code.loadParameters(code, asStatic(), 1);
    code.visitMethodInsn(
        INVOKEVIRTUAL, owner, internal.getName(), Type.getMethodDescriptor(internal), false);
    if (internal.getReturnType() == long.class && descriptor.endsWith(")I")) {
      code.visitInsn(L2I);
    }
    returnResult();
  }

  private void rejectClassesThat(String test, String kind) {
    Label accepted = new Label();
    code.visitVarInsn(ALOAD, 1);
    code.visitMethodInsn(
        INVOKEVIRTUAL,
        "java/lang/reflect/Field",
        "getDeclaringClass",
        "()Ljava/lang/Class;",
        false);
    code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Class", test, "()Z", false);
    code.visitJumpInsn(IFEQ, accepted);
    refuse("can't get field offset on a " + kind + " class");
    code.visitLabel(accepted);
    code.visitFrame(F_SAME, 0, null, 0, null);
  }

  private void refuse(String message) {
    code.visitTypeInsn(NEW, REFUSAL);
    code.visitInsn(DUP);
    code.visitLdcInsn(message);
    code.visitMethodInsn(INVOKESPECIAL, REFUSAL, "<init>", "(Ljava/lang/String;)V", false);
    code.visitInsn(ATHROW);
  }

  private void returnResult() {
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
  }

  private boolean takesField() {
    return descriptor.startsWith("(Ljava/lang/reflect/Field;");
  }

  private String asStatic() {
    return "(L" + UnsafeShape.UNSAFE + ";" + descriptor.substring(1);
  }
}
