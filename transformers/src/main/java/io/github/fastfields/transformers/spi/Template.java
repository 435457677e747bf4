package io.github.fastfields.transformers.spi;

import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Map;
import java.util.Objects;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.MethodRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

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
        copy(method, companion, renamed.getOrDefault(name, name), method.desc, renamed);
      }
    }
  }

  /** Copies the one method of a name, with another name and narrower types of parameters. */
  public void copyAs(String name, Companion companion, String newName, String descriptor) {
    for (MethodNode method : node.methods) {
      if (method.name.equals(name)) {
        copy(method, companion, newName, descriptor, Map.of());
      }
    }
  }

  private void copy(
      MethodNode method,
      Companion companion,
      String name,
      String descriptor,
      Map<String, String> renamed) {
    // Annotations would name types outside the JDK.
    method.visibleTypeAnnotations = null;
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      // Catching any exception needs no class, whose loading could fail in its turn.
      block.type = "java/lang/Throwable".equals(block.type) ? null : block.type;
    }
    Remapper mover =
        new Remapper(Opcodes.ASM9) {
          @Override
          public String map(String type) {
            return type.equals(node.name) ? companion.name() : type;
          }

          @Override
          public String mapFieldName(String owner, String member, String type) {
            return owner.equals(node.name) ? renamed.getOrDefault(member, member) : member;
          }

          @Override
          public String mapMethodName(String owner, String member, String type) {
            return mapFieldName(owner, member, type);
          }
        };
    MethodVisitor copy = companion.addMethod(method.access & ACC_SYNCHRONIZED, name, descriptor);
    method.instructions.resetLabels();
    method.accept(new MethodRemapper(copy, mover));
  }
}
