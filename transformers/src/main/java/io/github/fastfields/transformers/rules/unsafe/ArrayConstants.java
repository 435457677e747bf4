package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.DUP2;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.ICONST_M1;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSHR;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.SWAP;

import io.github.fastfields.runtime.abi.ArrayMessage;
import io.github.fastfields.runtime.abi.FastPathMessage;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.spi.Companion;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The holder of the constants for one companion's array accesses. The runtime initialises it before
 * it lets any site take that path, and keeps sites off it if that fails.
 */
final class ArrayConstants {
  private static final String HANDLE = "java/lang/invoke/VarHandle";

  /** The VarHandle for one type of access to an array, and a method from offsets to its indexes. */
  record OfArray(String holder, int number) {
    void handle(MethodVisitor code) {
      code.visitFieldInsn(GETSTATIC, holder, "HANDLE" + number, "L" + HANDLE + ";");
    }

    /** Replaces the offset on the stack. One that is no element's gives an index that throws. */
    void index(MethodVisitor code) {
      code.visitMethodInsn(INVOKESTATIC, holder, "index" + number, "(J)I", false);
    }
  }

  private final Companion holder;
  private final String linker;
  private final Map<String, OfArray> arrays = new HashMap<>();

  ArrayConstants(Companion holder, String linker) {
    this.holder = holder;
    this.linker = linker;
  }

  OfArray of(ValueType element, ValueType accessed) {
    String message = new ArrayMessage(element, accessed).write();
    OfArray constants = arrays.get(message);
    if (constants == null) {
      constants = new OfArray(holder.name(), arrays.size());
      arrays.put(message, constants);
      addConstants(message, constants.number());
      addIndexMethod(element, constants.number());
    }
    return constants;
  }

  private void addConstants(String message, int number) {
    MethodVisitor code = holder.initializer();
    LinkedCall.ask(code, linker, Requests.ARRAY, message);
    code.visitTypeInsn(CHECKCAST, "[Ljava/lang/Object;");
    LinkedCall.partOfAnswer(code, 0, "java/lang/Long");
    code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Long", "longValue", "()J", false);
    holder.addConstant("FIRST" + number, "J");
    LinkedCall.partOfAnswer(code, 1, HANDLE);
    holder.addConstant("HANDLE" + number, "L" + HANDLE + ";");
    LinkedCall.partOfAnswer(code, 2, "java/lang/Integer");
    code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Integer", "intValue", "()I", false);
    code.visitInsn(DUP);
    holder.addConstant("SHIFT" + number, "I");
    code.visitInsn(ICONST_1);
    code.visitInsn(SWAP);
    code.visitInsn(ISHL);
    code.visitInsn(ICONST_M1);
    code.visitInsn(IADD);
    code.visitInsn(I2L);
    holder.addConstant("MASK" + number, "J");
    code.visitInsn(POP);
  }

  /**
   * {@code (distance & MASK) == 0 ? toIntExact(distance >> SHIFT) : -1}, a form that C2 cancels
   * against the caller's own arithmetic.
   */
  private void addIndexMethod(ValueType element, int number) {
    MethodVisitor code = holder.addMethod("index" + number, "(J)I");
    Label misaligned = new Label();
    boolean isWide = element.primitiveSize() != 1;
    code.visitVarInsn(LLOAD, 0);
    code.visitFieldInsn(GETSTATIC, holder.name(), "FIRST" + number, "J");
    code.visitInsn(LSUB);
    if (isWide) {
      code.visitInsn(DUP2);
      code.visitFieldInsn(GETSTATIC, holder.name(), "MASK" + number, "J");
      code.visitInsn(LAND);
      code.visitInsn(L2I);
      code.visitJumpInsn(IFNE, misaligned);
      code.visitFieldInsn(GETSTATIC, holder.name(), "SHIFT" + number, "I");
      code.visitInsn(LSHR);
    }
    code.visitMethodInsn(INVOKESTATIC, "java/lang/Math", "toIntExact", "(J)I", false);
    code.visitInsn(IRETURN);
    if (isWide) {
      code.visitLabel(misaligned);
      code.visitFrame(F_SAME1, 0, null, 1, new Object[] {Opcodes.LONG});
      code.visitInsn(ICONST_M1);
      code.visitInsn(IRETURN);
    }
    code.visitMaxs(0, 0);
  }

  void finish() {
    holder.initializer().visitInsn(ICONST_1);
    holder.addConstant(FastPathMessage.IS_COMPLETE, "Z");
  }
}
