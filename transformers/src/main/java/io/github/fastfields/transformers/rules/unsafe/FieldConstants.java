package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.POP2;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;

import io.github.fastfields.runtime.abi.FieldMessage;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.transformers.rules.unsafe.site.KnownField;
import io.github.fastfields.transformers.spi.Companion;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The offsets and VarHandles of one companion's direct sites. They are static finals of a holder
 * class, which no site touches until the companion has prepared it:
 *
 * <pre>{@code
 * static long offset0(Unsafe unsafe) {
 *   return unsafe != null && isReady() ? Holder.OFFSET0 : NOWHERE;
 * }
 * }</pre>
 *
 * <p>Until then, and for good if preparing cannot succeed, sites take their general path.
 */
final class FieldConstants {
  private static final String CLASS = "java/lang/Class";
  private static final String HANDLE = "java/lang/invoke/VarHandle";
  private static final String OBJECTS = "[Ljava/lang/Object;";
  private static final String PREPARE = "prepare";
  private static final String OFFSET_METHOD = "(Lsun/misc/Unsafe;)J";

  /** One field's constants. If the guess about it was wrong, its offset matches nothing. */
  final class OfField {
    private final int number = fields.size();

    /** Replaces the Unsafe on the stack with the offset. */
    void offset(MethodVisitor code) {
      code.visitMethodInsn(INVOKESTATIC, companion.name(), "offset" + number, OFFSET_METHOD, false);
    }

    void owner(MethodVisitor code) {
      code.visitFieldInsn(GETSTATIC, holder.name(), "OWNER" + number, "L" + CLASS + ";");
    }

    void handle(MethodVisitor code) {
      code.visitFieldInsn(GETSTATIC, holder.name(), "HANDLE" + number, "L" + HANDLE + ";");
    }
  }

  private final Companion companion;
  private final Companion holder;
  private final String linker;
  private final boolean isLinking;
  private final LazySwitch lazySwitch;
  private final Map<String, OfField> fields = new LinkedHashMap<>();
  private final Set<String> rehearsals = new LinkedHashSet<>();

  FieldConstants(Companion companion, Companion holder, String linker, boolean isLinking) {
    this.companion = companion;
    this.holder = holder;
    this.linker = linker;
    this.isLinking = isLinking;
    this.lazySwitch = new LazySwitch(companion, linker);
  }

  /** The runtime checks the modifiers, and with {@code named} that the companion has access. */
  OfField of(KnownField field, boolean named) {
    String message =
        new FieldMessage(field.owner(), field.name(), field.descriptor(), field.modifiers(), named)
            .write();
    OfField constants = fields.get(message);
    if (constants == null) {
      constants = new OfField();
      fields.put(message, constants);
      addToHolder(constants.number);
      addOffsetMethod(constants.number);
    }
    return constants;
  }

  private void addToHolder(int number) {
    MethodVisitor code = holder.initializer();
    code.visitFieldInsn(GETSTATIC, companion.name(), "ANSWERS", OBJECTS);
    code.visitIntInsn(SIPUSH, number);
    code.visitInsn(AALOAD);
    code.visitTypeInsn(CHECKCAST, OBJECTS);
    LinkedCall.partOfAnswer(code, 0, "java/lang/Long");
    code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Long", "longValue", "()J", false);
    holder.addConstant("OFFSET" + number, "J");
    LinkedCall.partOfAnswer(code, 1, HANDLE);
    holder.addConstant("HANDLE" + number, "L" + HANDLE + ";");
    LinkedCall.partOfAnswer(code, 2, CLASS);
    holder.addConstant("OWNER" + number, "L" + CLASS + ";");
    code.visitInsn(POP);
  }

  private void addOffsetMethod(int number) {
    MethodVisitor code = companion.addMethod("offset" + number, OFFSET_METHOD);
    Label nowhere = new Label();
    code.visitVarInsn(ALOAD, 0);
    code.visitJumpInsn(IFNULL, nowhere);
    code.visitMethodInsn(INVOKESTATIC, companion.name(), "isReady", "()Z", false);
    code.visitJumpInsn(IFEQ, nowhere);
    code.visitFieldInsn(GETSTATIC, holder.name(), "OFFSET" + number, "J");
    code.visitInsn(LRETURN);
    code.visitLabel(nowhere);
    code.visitFrame(F_SAME, 0, null, 0, null);
    code.visitLdcInsn(Long.MIN_VALUE);
    code.visitInsn(LRETURN);
    code.visitMaxs(0, 0);
  }

  /**
   * Has preparing make a site's call on a null base. Linking a VarHandle's call allocates, which
   * the original call did not, so it must not be left to a moment when the heap is full.
   */
  void rehearse(OfField field, Operation operation) {
    String name = "rehearse$" + operation.name() + field.number;
    if (isLinking || !rehearsals.add(name)) {
      return;
    }
    MethodVisitor code = companion.addMethod(name, "()V");
    Label start = new Label();
    Label thrown = new Label();
    code.visitTryCatchBlock(start, thrown, thrown, "java/lang/NullPointerException");
    code.visitLabel(start);
    field.handle(code);
    code.visitInsn(ACONST_NULL);
    // The instructions for a zero of each type, by its load instruction.
    int[] zeros = {ICONST_0, LCONST_0, FCONST_0, DCONST_0, ACONST_NULL};
    for (int value = 0; value < operation.action().operands(); value++) {
      code.visitInsn(zeros[Type.getType(operation.type().descriptor()).getOpcode(ILOAD) - ILOAD]);
    }
    AccessorCode.invokeHandle(code, operation, "Ljava/lang/Object;");
    code.visitInsn(RETURN);
    code.visitLabel(thrown);
    code.visitFrame(F_SAME1, 0, null, 1, new Object[] {"java/lang/NullPointerException"});
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
  }

  void finish() {
    MethodVisitor code = companion.addMethod("isReady", "()Z");
    if (isLinking) {
      LinkedCall.dynamic(code, linker, Requests.PREPARED, "()Z", PREPARE);
      code.visitInsn(IRETURN);
    } else {
      lazySwitch.writeTest(code, PREPARE);
    }
    code.visitMaxs(0, 0);
    addPrepare();
  }

  /** The answers are fetched outside the holder's initialiser, for which other threads may wait. */
  private void addPrepare() {
    companion.addVariable(ACC_VOLATILE, "ANSWERS", OBJECTS);
    MethodVisitor code = companion.addMethod(PREPARE, "()V");
    code.visitIntInsn(SIPUSH, fields.size());
    code.visitTypeInsn(ANEWARRAY, "java/lang/Object");
    for (Map.Entry<String, OfField> field : fields.entrySet()) {
      code.visitInsn(DUP);
      code.visitIntInsn(SIPUSH, field.getValue().number);
      LinkedCall.ask(code, linker, Requests.FIELD, field.getKey());
      code.visitInsn(AASTORE);
    }
    code.visitFieldInsn(PUTSTATIC, companion.name(), "ANSWERS", OBJECTS);
    code.visitFieldInsn(GETSTATIC, holder.name(), "OFFSET0", "J");
    code.visitInsn(POP2);
    for (String rehearsal : rehearsals) {
      code.visitMethodInsn(INVOKESTATIC, companion.name(), rehearsal, "()V", false);
    }
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
  }
}
