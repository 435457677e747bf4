package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.spi.Companion;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A field that holds a handle and is not a constant. This is only a guess at what is worth a guard:
 * the guard compares identities, so nothing breaks if the guess is wrong.
 *
 * @param name the field as {@code pkg.Type.name}, or its getter if that cannot be read
 */
record HandleField(String name, HandleType type) {
  /** A Kotlin companion's getter calls an accessor, which reads the field. */
  private static final int GETTER_DEPTH = 3;

  /** The field that an instruction reads or writes, or null if it is not such a field. */
  static @Nullable HandleField of(Classes classes, FieldInsnNode access) {
    HandleType type = HandleType.of(access.desc);
    if (type == null || access.owner.contains(Companion.MARKER)) {
      return null;
    }
    Member<FieldNode> field = classes.resolve(access);
    boolean isStatic = access.getOpcode() == GETSTATIC || access.getOpcode() == PUTSTATIC;
    if (isStatic && (field == null || field.is(ACC_FINAL))) {
      return null;
    }
    String owner = field == null ? access.owner : field.owner().name;
    return new HandleField(owner.replace('/', '.') + "." + access.name, type);
  }

  /** The field whose updater or VarHandle a call returns, or null if it is not such a getter. */
  static @Nullable HandleField behind(Classes classes, MethodInsnNode call) {
    return behind(classes, call, GETTER_DEPTH);
  }

  private static @Nullable HandleField behind(Classes classes, MethodInsnNode call, int depth) {
    HandleType type = HandleType.of(call.desc);
    // A static accessor takes the instance.
    int arguments = call.getOpcode() == INVOKESTATIC ? 1 : 0;
    if (type == null
        || depth == 0
        || Type.getArgumentCount(call.desc) > arguments
        || call.owner.contains(Companion.MARKER)) {
      return null;
    }
    Member<MethodNode> getter = classes.resolve(call);
    if (getter == null) {
      // A static getter mostly returns a constant, as javac's accessors for nested classes do.
      return call.getOpcode() == INVOKESTATIC || depth < GETTER_DEPTH
          ? null
          : new HandleField(call.owner.replace('/', '.') + "." + call.name + "()", type);
    }
    for (AbstractInsnNode instruction : getter.node().instructions) {
      HandleField field = null;
      if (instruction instanceof FieldInsnNode access) {
        field = of(classes, access);
      } else if (instruction instanceof MethodInsnNode inner) {
        field = behind(classes, inner, depth - 1);
      }
      if (field != null && field.type == type) {
        return field;
      }
    }
    return null;
  }

  /** Obfuscators give one name to fields of different types. */
  String key() {
    return name + ":" + type.descriptor;
  }

  String simpleName() {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}
