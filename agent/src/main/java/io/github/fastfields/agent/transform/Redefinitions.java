package io.github.fastfields.agent.transform;

import io.github.fastfields.transformers.analysis.AnyVersionReader;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.LarvalFrames;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.EditableClass;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Keeps a rewritten class whole when a debugger or a tool redefines or retransforms it. */
final class Redefinitions {
  private final PerLoader<Changed> classes = new PerLoader<>();

  /** A class as the agent first changed it. The JVM keeps that input for retransformations. */
  private static final class Changed {
    final long inputChecksum;
    final byte[] rewritten;

    /** The version that a hot swap has put in its place since. */
    volatile byte @Nullable [] swapped;

    Changed(byte[] input, byte[] rewritten) {
      this.inputChecksum = Companions.checksumOf(input);
      this.rewritten = rewritten;
    }
  }

  void remember(@Nullable ClassLoader loader, String name, byte[] input, byte[] rewritten) {
    classes.put(loader, name, new Changed(input, rewritten));
  }

  /** What a loaded class must become if this is its first input again, or else null. */
  byte @Nullable [] repeat(@Nullable ClassLoader loader, String name, byte[] input) {
    Changed changed = classes.get(loader, name);
    if (changed == null || changed.inputChecksum != Companions.checksumOf(input)) {
      return null;
    }
    // Before JDK 20, a retransformation starts from that input even after a hot swap (JDK-8228604).
    byte[] swapped = isRetransforming() ? changed.swapped : null;
    changed.swapped = swapped;
    return swapped == null ? changed.rewritten : swapped;
  }

  /**
   * Completes the new version of a loaded class with the members that rules once added. The JVM
   * refuses it without them, and running methods may still use them.
   *
   * @param rewritten null if no rule changed this version
   * @return null if the input can stay as it is
   */
  byte @Nullable [] complete(
      @Nullable ClassLoader loader, String name, byte[] input, byte @Nullable [] rewritten) {
    Changed changed = classes.get(loader, name);
    if (changed == null) {
      if (rewritten != null) {
        remember(loader, name, input, rewritten);
      }
      return rewritten;
    }
    ClassNode before = parse(new AnyVersionReader(new LarvalFrames(changed.rewritten).plain()));
    LarvalFrames larval = new LarvalFrames(rewritten == null ? input : rewritten);
    ClassReader reader = new AnyVersionReader(larval.plain());
    ClassNode after = parse(reader);
    larval.follow(after);
    addMissingMembers(before, after);
    // With the same constant pool, since unknown attributes are copied as bytes and point into it.
    ClassWriter writer = new ClassWriter(reader, 0);
    after.accept(writer);
    byte[] whole = larval.restore(after, writer.toByteArray());
    // The JVM rejects a version with other members, and the one before it then stays.
    if (!isRetransforming() && membersOf(before).equals(membersOf(after))) {
      changed.swapped = whole;
    }
    return whole;
  }

  private static void addMissingMembers(ClassNode before, ClassNode after) {
    for (FieldNode field : before.fields) {
      if (field.name.startsWith(ClassEdit.MEMBER_PREFIX)
          && Classes.field(after, field.name, field.desc) == null) {
        after.fields.add(field);
      }
    }
    for (MethodNode method : before.methods) {
      if (method.name.startsWith(ClassEdit.MEMBER_PREFIX)
          && Classes.method(after, method.name, method.desc) == null) {
        after.methods.add(method);
      }
    }
  }

  private static Set<String> membersOf(ClassNode node) {
    Set<String> members = new HashSet<>();
    for (FieldNode field : node.fields) {
      members.add(field.access + field.name + field.desc);
    }
    for (MethodNode method : node.methods) {
      members.add(method.access + method.name + method.desc);
    }
    return members;
  }

  /** A transformer is not told which of the two is under way, but the stack shows it. */
  private static boolean isRetransforming() {
    for (StackTraceElement frame : Thread.currentThread().getStackTrace()) {
      if (frame.getClassName().startsWith("sun.instrument.")
          && frame.getMethodName().equals("retransformClasses")) {
        return true;
      }
    }
    return false;
  }

  private static ClassNode parse(ClassReader reader) {
    ClassNode node = new EditableClass();
    reader.accept(node, 0);
    return node;
  }
}
