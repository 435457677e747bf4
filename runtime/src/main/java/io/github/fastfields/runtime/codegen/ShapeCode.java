package io.github.fastfields.runtime.codegen;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.I2B;
import static org.objectweb.asm.Opcodes.I2C;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.I2S;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LRETURN;

import io.github.fastfields.runtime.abi.CallShape;
import java.lang.invoke.MethodType;
import org.objectweb.asm.Label;

/** Moves values in and out of a CallShape in generated code. Types are descriptor letters. */
final class ShapeCode {
  static final int BASE = 1;
  static final int OFFSET = 2;
  static final int FIRST_VALUE = 4;

  private ShapeCode() {}

  /** The name of the shape's method in {@link SlowPath} and {@link Body}. */
  static String methodName(CallShape shape) {
    return switch (shape) {
      case BITS -> "bits";
      case REFERENCE -> "reference";
      case COPY -> "copy";
    };
  }

  static MethodType typeOf(CallShape shape) {
    return MethodType.fromMethodDescriptorString(
        shape.descriptor(), ShapeCode.class.getClassLoader());
  }

  static int slotOf(CallShape shape, int parameter) {
    int slot = BASE;
    for (int i = 0; i < parameter; i++) {
      slot += shape.parameters().charAt(i) == 'J' ? 2 : 1;
    }
    return slot;
  }

  /** Pushes a parameter as a value of {@code type}. */
  static void load(MethodCode code, CallShape shape, int parameter, char type) {
    code.local(type == 'L' ? ALOAD : LLOAD, slotOf(shape, parameter));
    if (type != 'L' && type != 'J' && type != 'D') {
      code.op(L2I);
    }
    switch (type) {
      case 'B' -> code.op(I2B);
      case 'S' -> code.op(I2S);
      case 'C' -> code.op(I2C);
      case 'F' -> code.invoke(INVOKESTATIC, "java/lang/Float", "intBitsToFloat", "(I)F");
      case 'D' -> code.invoke(INVOKESTATIC, "java/lang/Double", "longBitsToDouble", "(J)D");
      default -> {}
    }
  }

  /** Pushes the Unsafe and all other parameters as they are. */
  static MethodCode loadAll(MethodCode code, CallShape shape) {
    code.local(ALOAD, 0);
    for (int parameter = 0; parameter < shape.parameters().length(); parameter++) {
      load(code, shape, parameter, shape.parameters().charAt(parameter));
    }
    return code;
  }

  /** Returns the value of {@code type} that is on the stack. */
  static void returnValue(MethodCode code, CallShape shape, char type) {
    if (shape == CallShape.REFERENCE) {
      returnAsReference(code, type);
      return;
    }
    switch (type) {
      case 'V' -> code.op(LCONST_0);
      case 'J' -> {}
      case 'D' -> code.invoke(INVOKESTATIC, "java/lang/Double", "doubleToRawLongBits", "(D)J");
      case 'F' -> code.invoke(INVOKESTATIC, "java/lang/Float", "floatToRawIntBits", "(F)I").op(I2L);
      default -> code.op(I2L);
    }
    code.op(LRETURN);
  }

  /** Returns what another method of the same shape has returned. */
  static void passOn(MethodCode code, CallShape shape) {
    code.op(shape == CallShape.REFERENCE ? ARETURN : LRETURN);
  }

  private static void returnAsReference(MethodCode code, char type) {
    if (type == 'Z') {
      // Slot 0 is the Unsafe or the Body, so it is never null.
      Label failed = new Label();
      code.jump(IFEQ, failed).local(ALOAD, 0).op(ARETURN).mark(failed);
    }
    if (type != 'L') {
      code.op(ACONST_NULL);
    }
    code.op(ARETURN);
  }
}
