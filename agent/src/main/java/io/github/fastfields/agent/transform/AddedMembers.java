package io.github.fastfields.agent.transform;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.spi.ClassEdit;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps the members that rules added to a class when a debugger or a tool redefines it. The JVM
 * refuses a new version without them, and running methods may still use them.
 */
public final class AddedMembers {
  private final PerLoader<Loaded> classes = new PerLoader<>();

  /** A class as it was first loaded. */
  private static final class Loaded {
    final long inputChecksum;
    final byte[] rewritten;

    Loaded(byte[] input, byte[] rewritten) {
      this.inputChecksum = Companions.checksumOf(input);
      this.rewritten = rewritten;
    }
  }

  public void remember(@Nullable ClassLoader loader, String name, byte[] input, byte[] rewritten) {
    classes.put(loader, name, new Loaded(input, rewritten));
  }

  /** The class as it was first rewritten, if this is the same input again, or else null. */
  public byte @Nullable [] repeat(@Nullable ClassLoader loader, String name, byte[] input) {
    Loaded loaded = classes.get(loader, name);
    return loaded != null && loaded.inputChecksum == Companions.checksumOf(input)
        ? loaded.rewritten
        : null;
  }

  /** The new version with those members, or null if the class was never rewritten. */
  public byte @Nullable [] restore(@Nullable ClassLoader loader, String name, byte[] newVersion) {
    Loaded loaded = classes.get(loader, name);
    if (loaded == null) {
      return null;
    }
    ClassNode before = parse(loaded.rewritten);
    ClassNode after = parse(newVersion);
    for (FieldNode field : before.fields) {
      if (isAdded(field.name) && Classes.field(after, field.name, field.desc) == null) {
        after.fields.add(field);
      }
    }
    for (MethodNode method : before.methods) {
      if (isAdded(method.name) && Classes.method(after, method.name, method.desc) == null) {
        after.methods.add(method);
      }
    }
    ClassWriter writer = new ClassWriter(0);
    after.accept(writer);
    return writer.toByteArray();
  }

  private static boolean isAdded(String member) {
    return member.startsWith(ClassEdit.MEMBER_PREFIX);
  }

  private static ClassNode parse(byte[] bytes) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, 0);
    return node;
  }
}
