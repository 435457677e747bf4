package io.github.fastfields.agent.transform;

import io.github.fastfields.transformers.analysis.AnyVersionReader;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.LarvalFrames;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.EditableClass;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A new version of a class, with the members that rules added to an earlier one. It stands apart so
 * that ASM loads only when a class is redefined.
 */
final class CompletedClass {
  final byte[] bytes;
  final boolean hasSameMembers;

  CompletedClass(byte[] earlier, byte[] later) {
    ClassNode before = parse(new AnyVersionReader(new LarvalFrames(earlier).plain()));
    LarvalFrames larval = new LarvalFrames(later);
    ClassReader reader = new AnyVersionReader(larval.plain());
    ClassNode after = parse(reader);
    larval.follow(after);
    addMissingMembers(before, after);
    // With the same constant pool, since unknown attributes are copied as bytes and point into it.
    ClassWriter writer = new ClassWriter(reader, 0);
    after.accept(writer);
    bytes = larval.restore(after, writer.toByteArray());
    hasSameMembers = membersOf(before).equals(membersOf(after));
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

  private static ClassNode parse(ClassReader reader) {
    ClassNode node = new EditableClass();
    reader.accept(node, 0);
    return node;
  }
}
