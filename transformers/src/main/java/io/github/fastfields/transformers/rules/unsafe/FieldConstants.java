package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.fastfields.runtime.abi.FieldMessage;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Gate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The offsets and VarHandles of one companion's direct sites, behind a {@link Gate}:
 *
 * <pre>{@code
 * static long offset0(Unsafe unsafe) {
 *   return unsafe != null && isOpen() ? Holder.OFFSET0 : NOWHERE;
 * }
 * }</pre>
 *
 * <p>Until the gate opens, and for good if the field is not as expected, sites take their general
 * path.
 */
final class FieldConstants {
  private static final String HANDLE = "java/lang/invoke/VarHandle";
  private static final String OBJECTS = "[Ljava/lang/Object;";
  private static final String OFFSET_METHOD = "(Lsun/misc/Unsafe;)J";
  private static final String NULL_BASE = "java/lang/NullPointerException";

  /**
   * Where the general path is the original call, code that runs less often is not worth handles.
   */
  private static final int CALLS_ON_UNSAFE = 100;

  /** One field's constants. */
  final class OfField {
    private final int number;
    private final String holder;
    private final Set<Operation> rehearsed = new HashSet<>();

    private OfField(int number, String holder) {
      this.number = number;
      this.holder = holder;
    }

    /** Replaces the Unsafe on the stack with the offset. */
    void offset(MethodVisitor code) {
      companion.call("offset" + number, OFFSET_METHOD).accept(code);
    }

    void callHandle(MethodVisitor code, Operation operation) {
      pushHandle(code);
      FieldAccess.byHandle(code, HANDLE, operation.action().handleMethod(), operation);
      if (rehearsed.add(operation)) {
        rehearse(this, operation);
      }
    }

    private void pushHandle(MethodVisitor code) {
      code.visitFieldInsn(GETSTATIC, holder, "HANDLE" + number, "L" + HANDLE + ";");
    }
  }

  private final Companion companion;
  private final String linker;
  private final Gate gate;
  private final Map<String, OfField> fields = new HashMap<>();
  private final List<String> rehearsals = new ArrayList<>();

  FieldConstants(ClassEdit edit, Companion companion, String linker) {
    this.companion = companion;
    this.linker = linker;
    this.gate =
        new Gate(
            edit, companion, "fields", edit.target().mode().linksUnsafe() ? 1 : CALLS_ON_UNSAFE);
  }

  OfField of(FieldMessage field) {
    String message = field.write();
    OfField constants = fields.get(message);
    if (constants == null) {
      constants = new OfField(fields.size(), addToHolder(fields.size(), message));
      fields.put(message, constants);
      addOffsetMethod(constants);
    }
    return constants;
  }

  /** Returns the holder's name. */
  private String addToHolder(int number, String message) {
    LinkedCall.ask(gate.preparation(), linker, Requests.KNOWN_FIELD, message);
    gate.preparation().visitTypeInsn(CHECKCAST, OBJECTS);
    Companion holder = gate.handOver("ANSWER" + number, OBJECTS);
    MethodVisitor code = holder.initializer();
    code.visitInsn(DUP);
    pushPart(code, ICONST_0, "java/lang/Long");
    code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Long", "longValue", "()J", false);
    holder.addConstant("OFFSET" + number, "J");
    pushPart(code, ICONST_1, HANDLE);
    holder.addConstant("HANDLE" + number, "L" + HANDLE + ";");
    return holder.name();
  }

  private static void pushPart(MethodVisitor code, int pushIndex, String type) {
    code.visitInsn(pushIndex);
    code.visitInsn(AALOAD);
    code.visitTypeInsn(CHECKCAST, type);
  }

  private void addOffsetMethod(OfField field) {
    MethodVisitor code = companion.addMethod("offset" + field.number, OFFSET_METHOD);
    Label nowhere = new Label();
    code.visitVarInsn(ALOAD, 0);
    code.visitJumpInsn(IFNULL, nowhere);
    gate.testAsConstant(code);
    code.visitJumpInsn(IFEQ, nowhere);
    code.visitFieldInsn(GETSTATIC, field.holder, "OFFSET" + field.number, "J");
    code.visitInsn(LRETURN);
    Frames.target(code, nowhere, OFFSET_METHOD);
    code.visitLdcInsn(Long.MIN_VALUE);
    Code.finish(code, OFFSET_METHOD);
  }

  /**
   * Has the gate make a site's call on a null base. Linking a VarHandle's call allocates, which the
   * original call did not, so it must not be left to a moment when the heap is full.
   */
  private void rehearse(OfField field, Operation operation) {
    String name = "rehearse$" + operation.name() + field.number;
    rehearsals.add(name);
    MethodVisitor code = companion.addMethod(name, "()V");
    Label start = new Label();
    Label thrown = new Label();
    code.visitTryCatchBlock(start, thrown, thrown, NULL_BASE);
    code.visitLabel(start);
    field.pushHandle(code);
    code.visitInsn(ACONST_NULL);
    for (int value = 0; value < operation.action().operands(); value++) {
      code.visitInsn(Code.zeroOf(Type.getType(operation.type().descriptor())));
    }
    code.visitMethodInsn(
        INVOKEVIRTUAL,
        HANDLE,
        operation.action().handleMethod(),
        FieldAccess.handleDescriptor(operation),
        false);
    code.visitInsn(RETURN);
    Frames.target(code, thrown, "()V", NULL_BASE);
    Code.finish(code, "()V");
  }

  void finish() {
    gate.initialiseHolder();
    for (String rehearsal : rehearsals) {
      companion.call(rehearsal, "()V").accept(gate.preparation());
    }
    gate.finish();
  }
}
