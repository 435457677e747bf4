package io.github.fastfields.transformers.unsafe;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.transformers.Companion;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;

/**
 * The static final offset, class and VarHandle that a companion holds for each field of its direct
 * sites. If the guess about a field was wrong, the runtime answers with an offset that matches
 * nothing, and those sites run linked.
 */
final class FieldConstants {
  private static final String CLASS = "java/lang/Class";
  private static final String HANDLE = "java/lang/invoke/VarHandle";

  /** Reads one field's constants. */
  record Reader(String companion, int number) {
    void offset(MethodVisitor code) {
      code.visitFieldInsn(GETSTATIC, companion, "OFFSET" + number, "J");
    }

    void owner(MethodVisitor code) {
      code.visitFieldInsn(GETSTATIC, companion, "OWNER" + number, "L" + CLASS + ";");
    }

    void handle(MethodVisitor code) {
      code.visitFieldInsn(GETSTATIC, companion, "HANDLE" + number, "L" + HANDLE + ";");
    }
  }

  private final String linker;
  private final Map<String, Reader> added = new HashMap<>();

  FieldConstants(String linker) {
    this.linker = linker;
  }

  Reader of(Companion companion, KnownField field) {
    String declaration = (field.isFinal() ? "final " : "") + field.descriptor();
    String description = String.join(".", field.owner(), field.name(), declaration);
    String key = companion.name() + "." + description;
    Reader reader = added.get(key);
    if (reader == null) {
      reader = new Reader(companion.name(), added.size());
      added.put(key, reader);
      add(companion, description, reader.number());
    }
    return reader;
  }

  private void add(Companion companion, String description, int number) {
    MethodVisitor code = companion.initializer();
    String lookup = "()Ljava/lang/invoke/MethodHandles$Lookup;";
    code.visitMethodInsn(INVOKESTATIC, "java/lang/invoke/MethodHandles", "lookup", lookup, false);
    code.visitLdcInsn("field");
    code.visitInsn(ACONST_NULL);
    code.visitLdcInsn(description);
    code.visitMethodInsn(INVOKESTATIC, linker, "link", LinkedAccessor.LINK, false);
    code.visitTypeInsn(CHECKCAST, "[Ljava/lang/Object;");
    element(code, 0, "java/lang/Long");
    code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Long", "longValue", "()J", false);
    companion.addConstant("OFFSET" + number, "J");
    element(code, 1, CLASS);
    companion.addConstant("OWNER" + number, "L" + CLASS + ";");
    element(code, 2, HANDLE);
    companion.addConstant("HANDLE" + number, "L" + HANDLE + ";");
    code.visitInsn(POP);
  }

  private static void element(MethodVisitor code, int index, String type) {
    code.visitInsn(DUP);
    code.visitInsn(ICONST_0 + index);
    code.visitInsn(AALOAD);
    code.visitTypeInsn(CHECKCAST, type);
  }
}
