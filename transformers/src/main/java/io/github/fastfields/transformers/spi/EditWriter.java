package io.github.fastfields.transformers.spi;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes an edited class: fields and changed methods from the tree, the rest from the original. */
final class EditWriter extends ClassVisitor {
  private final ClassWriter writer;
  private final ClassNode node;
  private final Set<MethodNode> changed;
  private final Map<String, MethodNode> unwritten = new HashMap<>();

  private EditWriter(ClassWriter writer, ClassNode node, Set<MethodNode> changed) {
    super(Opcodes.ASM9, writer);
    this.writer = writer;
    this.node = node;
    this.changed = changed;
    for (MethodNode method : node.methods) {
      if (unwritten.put(method.name + method.desc, method) != null) {
        throw new IllegalArgumentException("two methods are named " + method.name + method.desc);
      }
    }
  }

  static byte[] write(ClassReader original, ClassNode node, Set<MethodNode> changed) {
    ClassWriter writer = new ClassWriter(original, 0);
    original.accept(new EditWriter(writer, node, changed), 0);
    return writer.toByteArray();
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodNode method = unwritten.remove(name + descriptor);
    if (method == null) {
      return null;
    }
    if (changed.contains(method)) {
      requireDistinctFrames(method);
      method.accept(writer);
      return null;
    }
    return writer.visitMethod(access, name, descriptor, signature, exceptions);
  }

  /** ASM would write a corrupt table for two frames at one offset, and the class would not load. */
  private static void requireDistinctFrames(MethodNode method) {
    boolean hasFrame = false;
    for (AbstractInsnNode node : method.instructions) {
      if (hasFrame && node instanceof FrameNode) {
        throw new IllegalStateException("two frames at one offset in " + method.name);
      }
      hasFrame = node instanceof FrameNode || (hasFrame && node.getOpcode() < 0);
    }
  }

  @Override
  public void visitEnd() {
    for (FieldNode field : node.fields) {
      field.accept(writer);
    }
    for (MethodNode method : node.methods) {
      if (unwritten.containsKey(method.name + method.desc)) {
        method.accept(writer);
      }
    }
    writer.visitEnd();
  }
}
