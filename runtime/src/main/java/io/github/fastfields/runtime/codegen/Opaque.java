package io.github.fastfields.runtime.codegen;

import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.runtime.backend.InternalBackend;
import io.github.fastfields.runtime.backend.OriginalCall;
import io.github.fastfields.runtime.place.ArrayPlace;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;

/**
 * Hides facts from the JIT. Where C2 cannot tell which field or array a call of Unsafe touches, it
 * moves no other access past the call and assumes nothing of the value, and programs rely on both.
 * Generated code has tested the base, so it must ask for the same treatment.
 */
final class Opaque {
  private static final String NAME = Opaque.class.getName().replace('.', '/');
  private static final String READ = "getIntOpaque";
  private static final String READ_TYPE = "(Ljava/lang/Object;J)I";

  /** Never written, but not final: an offset to which it is added is no constant. */
  static long zero;

  private static final class Cell {
    static final int[] ARRAY = new int[1];
    static final VarHandle ELEMENTS = MethodHandles.arrayElementVarHandle(int[].class);
  }

  private Opaque() {}

  /**
   * Stops the compiler from moving accesses past it. Unlike a real fence, it stalls no processor.
   */
  static int fence() {
    return (int) Cell.ELEMENTS.getOpaque(Cell.ARRAY, 0);
  }

  static void writeFence(MethodCode code) {
    // Linking it allocates, which an access must not be the first to.
    int unused = fence();
    code.invoke(INVOKESTATIC, NAME, "fence", "()I").op(POP);
  }

  /** The same beside a call of the internal Unsafe, without the VarHandle that is slow in C1. */
  static void writeFence(HiddenClass owner, MethodCode code, OriginalCall beside) {
    if (!beside.isInternal() || InternalBackend.counterpartOf(READ, READ_TYPE) == null) {
      writeFence(code);
      return;
    }
    owner.push(code, beside.receiver(), beside.owner());
    owner.push(code, Cell.ARRAY, "java/lang/Object");
    code.pushConstant(ArrayPlace.of(Cell.ARRAY).offset);
    code.invoke(INVOKEVIRTUAL, beside.owner(), READ, READ_TYPE).op(POP);
  }

  static void hideOffset(MethodCode code) {
    code.local(LLOAD, ShapeCode.OFFSET).field(GETSTATIC, NAME, "zero", "J").op(LADD);
    code.local(LSTORE, ShapeCode.OFFSET);
  }
}
