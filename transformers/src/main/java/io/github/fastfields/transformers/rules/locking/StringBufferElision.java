package io.github.fastfields.transformers.rules.locking;

import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Use;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A {@code StringBuffer} becomes a {@code StringBuilder}, which inherits the same code. */
final class StringBufferElision implements Elision {
  private static final String BUFFER = "java/lang/StringBuffer";
  private static final String BUILDER = "java/lang/StringBuilder";
  private static final Set<String> OWNERS =
      Set.of(BUFFER, Code.OBJECT, "java/lang/CharSequence", "java/lang/Appendable");
  private static final Set<String> CHAINING =
      Set.of(
          "append",
          "appendCodePoint",
          "insert",
          "delete",
          "deleteCharAt",
          "replace",
          "reverse",
          "repeat");
  private static final Set<String> OTHERS =
      Set.of(
          "<init>",
          "toString",
          "length",
          "isEmpty",
          "setLength",
          "capacity",
          "ensureCapacity",
          "trimToSize",
          "charAt",
          "setCharAt",
          "getChars",
          "codePointAt",
          "codePointBefore",
          "codePointCount",
          "offsetByCodePoints",
          "indexOf",
          "lastIndexOf",
          "substring",
          "subSequence");

  private final ClassEdit edit;

  StringBufferElision(ClassEdit edit) {
    this.edit = edit;
  }

  @Override
  public String type() {
    return BUFFER;
  }

  @Override
  public String text() {
    return "new StringBuilder(...)";
  }

  @Override
  public boolean returnsReceiver(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && call.getOpcode() != INVOKESTATIC
        && OWNERS.contains(call.owner)
        && CHAINING.contains(call.name);
  }

  @Override
  public @Nullable Reason obstacle(Flow flow, Aliases aliases, Use use) {
    MethodInsnNode call = use.asReceiver();
    if (call == null) {
      return Aliases.casts(use, OWNERS) ? null : ESCAPES;
    }
    boolean isShared = OWNERS.contains(call.owner) && OTHERS.contains(call.name);
    return isShared || returnsReceiver(call) ? null : NO_EQUIVALENT;
  }

  @Override
  public void rewrite(MethodNode method, Aliases aliases) {
    aliases.retype(BUILDER);
    edit.preload(BUILDER);
  }
}
