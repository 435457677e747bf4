package io.github.fastfields.transformers.emit;

import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import io.github.fastfields.transformers.spi.Companion;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.TypePath;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Code for companions that is written in Java and copied from its class file. A template uses only
 * static methods and Java 5 bytecode, so that it suits a companion of any version.
 */
public final class Template {
  private final ClassNode node = new ClassNode();

  public Template(Class<?> source) {
    String file = "/" + source.getName().replace('.', '/') + ".class";
    try (InputStream in = source.getResourceAsStream(file)) {
      byte[] bytes = Objects.requireNonNull(in, file).readAllBytes();
      new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG | ClassReader.EXPAND_FRAMES);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /**
   * Copies the methods of one name into a companion.
   *
   * @param renamed the new names of the template's members; others keep theirs
   */
  public void copy(String name, Companion companion, Map<String, String> renamed) {
    for (MethodNode method : node.methods) {
      if (method.name.equals(name)) {
        MethodVisitor copy =
            companion.addMethod(
                method.access & ACC_SYNCHRONIZED, renamed.getOrDefault(name, name), method.desc);
        method.instructions.resetLabels();
        method.accept(new Mover(copy, node.name, companion.name(), renamed));
      }
    }
  }

  private static final class Mover extends MethodVisitor {
    private final String from;
    private final String to;
    private final Map<String, String> renamed;

    Mover(MethodVisitor copy, String from, String to, Map<String, String> renamed) {
      super(Opcodes.ASM9, copy);
      this.from = from;
      this.to = to;
      this.renamed = renamed;
    }

    @Override
    public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
      super.visitFieldInsn(opcode, moved(owner), nameOf(owner, name), descriptor);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      super.visitMethodInsn(opcode, moved(owner), nameOf(owner, name), descriptor, isInterface);
    }

    @Override
    public void visitLdcInsn(Object value) {
      boolean own = Type.getObjectType(from).equals(value);
      super.visitLdcInsn(own ? Type.getObjectType(to) : value);
    }

    /** Catching any exception needs no class, whose loading could fail in its turn. */
    @Override
    public void visitTryCatchBlock(Label start, Label end, Label handler, @Nullable String type) {
      super.visitTryCatchBlock(
          start, end, handler, "java/lang/Throwable".equals(type) ? null : type);
    }

    // Annotations would name types outside the JDK.
    @Override
    public @Nullable AnnotationVisitor visitTypeAnnotation(
        int reference, TypePath path, String descriptor, boolean visible) {
      return null;
    }

    private String moved(String owner) {
      return owner.equals(from) ? to : owner;
    }

    private String nameOf(String owner, String name) {
      return owner.equals(from) ? renamed.getOrDefault(name, name) : name;
    }
  }
}
