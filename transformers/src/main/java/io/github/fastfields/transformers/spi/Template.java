package io.github.fastfields.transformers.spi;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.ACC_VOLATILE;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.MethodRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/**
 * Code for companions that is written in Java and copied from its class file. A template uses only
 * static members, each with a name of its own, and Java 5 bytecode, so that it suits a companion of
 * any version.
 */
public final class Template {
  private final ClassNode node = new ClassNode();
  private final Companion companion;

  /** The members that the companion has by now, under their names there. */
  private final Set<String> copied = new HashSet<>();

  public Template(Class<?> source, Companion companion) {
    this.companion = companion;
    String file = "/" + source.getName().replace('.', '/') + ".class";
    try (InputStream in = source.getResourceAsStream(file)) {
      byte[] bytes = Objects.requireNonNull(in, file).readAllBytes();
      new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG | ClassReader.EXPAND_FRAMES);
    } catch (IOException unreadable) {
      throw new UncheckedIOException(unreadable);
    }
  }

  /** New names for all members, for a template that one companion may have several times. */
  Map<String, String> namesWithPrefix(String prefix) {
    Map<String, String> renamed = new HashMap<>();
    for (FieldNode field : node.fields) {
      renamed.put(field.name, prefix + field.name);
    }
    for (MethodNode method : node.methods) {
      renamed.put(method.name, prefix + method.name);
    }
    return renamed;
  }

  /**
   * A call of a method. The companion gets a copy of it, and of the fields and methods that it
   * uses. A native method is left for the caller to write.
   *
   * @param renamed the new names of the template's members; others keep theirs
   */
  public MethodInsnNode call(String name, Map<String, String> renamed) {
    MethodNode method = method(name);
    String newName = renamed.getOrDefault(name, name);
    if (!Code.has(method.access, ACC_NATIVE) && copied.add(newName)) {
      copy(method, newName, method.desc, renamed);
    }
    return companion.call(newName, method.desc);
  }

  /** Copies a method with another name and narrower types of parameters. */
  public void copyAs(String name, String newName, String descriptor) {
    copy(method(name), newName, descriptor, Map.of());
  }

  private MethodNode method(String name) {
    for (MethodNode method : node.methods) {
      if (method.name.equals(name)) {
        return method;
      }
    }
    throw new IllegalArgumentException(node.name + " has no method " + name);
  }

  private void copy(
      MethodNode method, String name, String descriptor, Map<String, String> renamed) {
    for (AbstractInsnNode at : method.instructions) {
      if (at instanceof MethodInsnNode call && call.owner.equals(node.name)) {
        call(call.name, renamed);
      } else if (at instanceof FieldInsnNode access && access.owner.equals(node.name)) {
        FieldNode field = Objects.requireNonNull(Classes.field(node, access.name, null));
        String newName = renamed.getOrDefault(field.name, field.name);
        if (copied.add(newName)) {
          companion.addVariable(field.access & ACC_VOLATILE, newName, field.desc);
        }
      }
    }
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
