package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.rules.unsafe.site.KnownField;
import io.github.fastfields.transformers.spi.Companion;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;

/**
 * The static finals that a companion gets from the runtime, once for each field or array type.
 *
 * <p>Initialising them runs class loaders, which may themselves reach a site. So the constant that
 * is stored last is the one whose default value sends that site to the linked call.
 */
final class Constants {
  private static final String CLASS = "java/lang/Class";
  private static final String HANDLE = "java/lang/invoke/VarHandle";

  /**
   * A field's offset, class and VarHandle. If the guess about the field was wrong, the offset
   * matches nothing, and its sites run linked.
   */
  record OfField(String companion, int number) {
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

  /** The VarHandle for one type of access to an array, and a method from offsets to its indexes. */
  record OfArray(String companion, int number) {
    void handle(MethodVisitor code) {
      new OfField(companion, number).handle(code);
    }

    void firstElement(MethodVisitor code) {
      new OfField(companion, number).offset(code);
    }

    String indexMethod() {
      return "index" + number;
    }
  }

  private final String linker;
  private final Map<String, Integer> numbers = new HashMap<>();

  Constants(String linker) {
    this.linker = linker;
  }

  /** The runtime checks the modifiers, and with {@code visible} that the companion can name it. */
  OfField ofField(Companion companion, KnownField field, boolean visible) {
    String description =
        String.join(
            ".",
            field.owner(),
            field.name(),
            field.descriptor(),
            Integer.toString(field.modifiers()),
            Boolean.toString(visible));
    int next = numbers.size();
    Integer earlier = numbers.putIfAbsent(companion.name() + "." + description, next);
    if (earlier == null) {
      MethodVisitor code = ask(companion, "field", description);
      element(code, 2, CLASS);
      companion.addConstant("OWNER" + next, "L" + CLASS + ";");
      storeHandle(companion, next);
      storeOffset(companion, next);
      code.visitInsn(POP);
    }
    return new OfField(companion.name(), earlier == null ? next : earlier);
  }

  OfArray ofArray(Companion companion, ValueType element, ValueType accessed) {
    String description = element.name() + "." + accessed.name();
    int next = numbers.size();
    Integer earlier = numbers.putIfAbsent(companion.name() + "." + description, next);
    OfArray constant = new OfArray(companion.name(), earlier == null ? next : earlier);
    if (earlier == null) {
      MethodVisitor code = ask(companion, "array", description);
      storeOffset(companion, next);
      IndexMethod.add(companion, constant, element, element == accessed);
      storeHandle(companion, next);
      code.visitInsn(POP);
    }
    return constant;
  }

  /** Leaves the runtime's answer on the initialiser's stack. */
  private MethodVisitor ask(Companion companion, String kind, String description) {
    MethodVisitor code = companion.initializer();
    String lookup = "()Ljava/lang/invoke/MethodHandles$Lookup;";
    code.visitMethodInsn(INVOKESTATIC, "java/lang/invoke/MethodHandles", "lookup", lookup, false);
    code.visitLdcInsn(kind);
    code.visitInsn(ACONST_NULL);
    code.visitLdcInsn(description);
    code.visitMethodInsn(INVOKESTATIC, linker, "link", LinkedAccessor.LINK, false);
    code.visitTypeInsn(CHECKCAST, "[Ljava/lang/Object;");
    return code;
  }

  private static void storeOffset(Companion companion, int number) {
    MethodVisitor code = companion.initializer();
    element(code, 0, "java/lang/Long");
    code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Long", "longValue", "()J", false);
    companion.addConstant("OFFSET" + number, "J");
  }

  private static void storeHandle(Companion companion, int number) {
    element(companion.initializer(), 1, HANDLE);
    companion.addConstant("HANDLE" + number, "L" + HANDLE + ";");
  }

  /** Pushes one part of the runtime's answer, which stays on the stack under it. */
  static void element(MethodVisitor code, int index, String type) {
    code.visitInsn(DUP);
    code.visitInsn(ICONST_0 + index);
    code.visitInsn(AALOAD);
    code.visitTypeInsn(CHECKCAST, type);
  }
}
