package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.spi.Companion;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** A call of {@code Field.get}, {@code Field.set} or one of their typed forms. */
record FieldCall(MethodInsnNode instruction, boolean writes, Type value) {
  static final String FIELD = "java/lang/reflect/Field";

  private static final String BASE = "Ljava/lang/Object;";

  /** How many instructions before a rewritten call its companion was last called. */
  private static final int AFTER_READ = 3;

  private static final int AFTER_TYPED_WRITE = 5;
  private static final int AFTER_WRITE = 9;

  static @Nullable FieldCall at(AbstractInsnNode instruction) {
    if (!(instruction instanceof MethodInsnNode call)
        || call.getOpcode() != INVOKEVIRTUAL
        || !call.owner.equals(FIELD)) {
      return null;
    }
    for (ValueType type : ValueType.values()) {
      String suffix =
          type == ValueType.REFERENCE
              ? ""
              : type.name().charAt(0) + type.name().substring(1).toLowerCase(Locale.ROOT);
      String value = type.descriptor();
      boolean writes = call.name.equals("set" + suffix);
      if ((writes || call.name.equals("get" + suffix))
          && call.desc.equals("(" + BASE + (writes ? value + ")V" : ")" + value))) {
        return new FieldCall(call, writes, Type.getType(value));
      }
    }
    return null;
  }

  /** The type in which the runtime answers a read: Object, or a primitive's bits. */
  Type carrier() {
    return value.getSort() == Type.OBJECT ? value : Type.LONG_TYPE;
  }

  String name() {
    return instruction.name;
  }

  /** Whether this is the original call that an earlier rewrite has left to fall back on. */
  boolean isFallBack() {
    AbstractInsnNode at = instruction;
    int afterWrite = value.getSort() == Type.OBJECT ? AFTER_WRITE : AFTER_TYPED_WRITE;
    for (int steps = writes ? afterWrite : AFTER_READ; steps > 0; steps--) {
      at = Code.previous(at);
    }
    return at instanceof MethodInsnNode call
        && call.owner.contains(Companion.MARKER)
        && call.name.equals(name());
  }
}
