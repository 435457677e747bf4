package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.analysis.Classes;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/**
 * The field behind an offset.
 *
 * @param owner the internal name of its class
 * @param declaration null if that class is the JDK's or cannot be read
 */
public record KnownField(String owner, String name, @Nullable FieldNode declaration) {
  /** The JDK's fields change between releases and need their package opened, so they are linked. */
  private static final List<String> JDK_PACKAGES = List.of("java/", "jdk/", "sun/");

  public static @Nullable KnownField of(ResolvedValue known, Classes classes) {
    if (known.kind() != ResolvedValue.Meaning.OFFSET
        && known.kind() != ResolvedValue.Meaning.FIELD) {
      return null;
    }
    ClassNode owner = isInJdk(known.type()) ? null : classes.find(known.type());
    return new KnownField(
        known.type(),
        known.text(),
        owner == null ? null : Classes.field(owner, known.text(), null));
  }

  public static boolean isInJdk(String type) {
    for (String prefix : JDK_PACKAGES) {
      if (type.startsWith(prefix)) {
        return true;
      }
    }
    return false;
  }

  public String label() {
    return owner.replace('/', '.') + "." + name;
  }

  public String descriptor() {
    return declaration == null ? "" : declaration.desc;
  }

  public boolean isVolatile() {
    return has(ACC_VOLATILE);
  }

  public int modifiers() {
    return declaration == null ? 0 : declaration.access & Modifier.fieldModifiers();
  }

  /** Whether a VarHandle for this field does exactly what the operation does. */
  public boolean allowsDirect(Operation operation) {
    boolean sameType =
        operation.type() == ValueType.REFERENCE
            ? descriptor().length() > 1
            : descriptor().equals(operation.type().descriptor());
    return operation.action().isAccess()
        && sameType
        && !has(ACC_STATIC)
        && !(has(ACC_FINAL) && operation.action().writes());
  }

  /** Whether the operation stores a reference that may not have this field's type. */
  public boolean mayRefuseValueOf(Operation operation) {
    return operation.action().writes()
        && operation.type() == ValueType.REFERENCE
        && !descriptor().equals(ValueType.REFERENCE.descriptor());
  }

  private boolean has(int modifier) {
    return (modifiers() & modifier) != 0;
  }
}
