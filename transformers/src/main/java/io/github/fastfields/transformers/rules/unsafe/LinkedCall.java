package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2C;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LCONST_0;

import io.github.fastfields.runtime.abi.CallShape;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.abi.SiteMessage;
import java.util.ArrayDeque;
import java.util.Queue;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes calls of the runtime: an Unsafe operation in its CallShape, or a plain request. */
public final class LinkedCall {
  private record Argument(Type type, int slot) {}

  private LinkedCall() {}

  /** The rest of a method that has the Unsafe in slot 0 and the operation's arguments after it. */
  public static void write(
      MethodVisitor code, String linker, Operation operation, SiteMessage site) {
    code.visitVarInsn(ALOAD, 0);
    loadArguments(code, operation);
    dynamic(code, linker, operation.name(), operation.shape().descriptor(), site.write());
    returnResult(code, operation);
  }

  /** An {@code invokedynamic} whose call site the runtime makes. */
  public static void dynamic(
      MethodVisitor code, String linker, String request, String descriptor, String message) {
    Handle link = new Handle(H_INVOKESTATIC, linker, "link", Requests.LINK, false);
    code.visitInvokeDynamicInsn(request, descriptor, link, message);
  }

  /** Leaves the runtime's answer on the stack. */
  public static void ask(MethodVisitor code, String linker, String request, String message) {
    if (request.equals(Requests.HEADROOM)) {
      // Even making a look-up may initialise classes.
      code.visitInsn(ACONST_NULL);
    } else {
      String lookup = "()Ljava/lang/invoke/MethodHandles$Lookup;";
      code.visitMethodInsn(INVOKESTATIC, "java/lang/invoke/MethodHandles", "lookup", lookup, false);
    }
    code.visitLdcInsn(request);
    code.visitInsn(ACONST_NULL);
    code.visitLdcInsn(message);
    code.visitMethodInsn(INVOKESTATIC, linker, "link", Requests.LINK, false);
  }

  private static void loadArguments(MethodVisitor code, Operation operation) {
    Queue<Argument> references = new ArrayDeque<>();
    Queue<Argument> primitives = new ArrayDeque<>();
    int slot = 1;
    for (Type type : Type.getArgumentTypes(operation.descriptor())) {
      (type.getSort() == Type.OBJECT ? references : primitives).add(new Argument(type, slot));
      slot += type.getSize();
    }
    for (char parameter : operation.shape().parameters().toCharArray()) {
      Argument next = (parameter == 'L' ? references : primitives).poll();
      if (next == null) {
        code.visitInsn(parameter == 'L' ? ACONST_NULL : LCONST_0);
      } else {
        code.visitVarInsn(next.type().getOpcode(ILOAD), next.slot());
        toBits(code, next.type());
      }
    }
  }

  private static void toBits(MethodVisitor code, Type type) {
    if (type.getSort() == Type.FLOAT) {
      code.visitMethodInsn(INVOKESTATIC, "java/lang/Float", "floatToRawIntBits", "(F)I", false);
    } else if (type.getSort() == Type.DOUBLE) {
      code.visitMethodInsn(INVOKESTATIC, "java/lang/Double", "doubleToRawLongBits", "(D)J", false);
    }
    if (type.getSort() != Type.OBJECT && type.getSize() == 1) {
      code.visitInsn(I2L);
    }
  }

  private static void returnResult(MethodVisitor code, Operation operation) {
    Type result = Type.getReturnType(operation.descriptor());
    if (operation.shape() != CallShape.REFERENCE) {
      fromBits(code, result);
    } else if (result.getSort() == Type.BOOLEAN) {
      Label failed = new Label();
      code.visitJumpInsn(IFNULL, failed);
      code.visitInsn(ICONST_1);
      code.visitInsn(IRETURN);
      code.visitLabel(failed);
      code.visitFrame(F_SAME, 0, null, 0, null);
      code.visitInsn(ICONST_0);
    }
    code.visitInsn(result.getOpcode(IRETURN));
  }

  private static void fromBits(MethodVisitor code, Type type) {
    if (type.getSize() == 1) {
      code.visitInsn(L2I);
    }
    switch (type.getSort()) {
      case Type.BYTE -> code.visitInsn(I2B);
      case Type.SHORT -> code.visitInsn(I2S);
      case Type.CHAR -> code.visitInsn(I2C);
      case Type.FLOAT ->
          code.visitMethodInsn(INVOKESTATIC, "java/lang/Float", "intBitsToFloat", "(I)F", false);
      case Type.DOUBLE ->
          code.visitMethodInsn(INVOKESTATIC, "java/lang/Double", "longBitsToDouble", "(J)D", false);
      default -> {}
    }
  }
}
