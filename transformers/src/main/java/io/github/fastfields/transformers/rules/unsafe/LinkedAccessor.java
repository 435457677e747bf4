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
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeSite;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import java.util.ArrayDeque;
import java.util.Queue;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the companion's method that passes one site's arguments to the runtime, in a CallShape.
 */
final class LinkedAccessor {
  /** The descriptor of the runtime's one entry point. */
  static final String LINK =
      "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
          + "Ljava/lang/Object;)Ljava/lang/Object;";

  private record Argument(Type type, int slot) {}

  private final UnsafeSite site;
  private final String linker;
  private final String name;

  /** Joined by dots, which none of its parts can contain. */
  private final String description;

  LinkedAccessor(ClassEdit edit, UnsafeSite site, String linker) {
    this.site = site;
    this.linker = linker;
    this.name = site.operation().name() + "$" + edit.nextSiteIndex();
    this.description =
        String.join(
            ".",
            site.operation().descriptor(),
            edit.node().name,
            site.use().method().name,
            Integer.toString(ClassEdit.lineOf(site.use().instruction())),
            Integer.toString(edit.nextSiteIndex()));
  }

  String name() {
    return name;
  }

  void addTo(Companion companion) {
    Operation operation = site.operation();
    MethodVisitor code = companion.addMethod(name, site.use().accessorDescriptor());
    code.visitVarInsn(ALOAD, 0);
    loadArguments(code, operation);
    callRuntime(code, operation.name(), operation.shape().descriptor(), "");
    returnResult(code, operation);
    code.visitMaxs(0, 0);
  }

  /** Writes an {@code invokedynamic} that describes this site, with {@code moreParts} after it. */
  void callRuntime(MethodVisitor code, String service, String descriptor, String moreParts) {
    Handle link = new Handle(H_INVOKESTATIC, linker, "link", LINK, false);
    code.visitInvokeDynamicInsn(service, descriptor, link, description + moreParts);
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
