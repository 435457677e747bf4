package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.analysis.Classes;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;

/**
 * All the code that can use a private member of one class: its own, and from Java 11 its nest's.
 */
final class NestConstants {
  private final @Nullable List<ClassNode> members;
  private final Set<String> mentioned = new HashSet<>();

  NestConstants(ClassNode node, Classes classes) {
    members = classes.nestOf(node);
    for (ClassNode member : members()) {
      member.methods.forEach(method -> method.instructions.forEach(this::noteConstants));
    }
  }

  /** Empty if one of them cannot be read. */
  List<ClassNode> members() {
    return members == null ? List.of() : members;
  }

  /** Whether instructions are the only way to a member: no string or handle has its name. */
  boolean showsEveryUseOf(String memberName) {
    return members != null && !mentioned.contains(memberName);
  }

  private void noteConstants(AbstractInsnNode at) {
    if (at instanceof LdcInsnNode constant) {
      note(constant.cst);
    } else if (at instanceof InvokeDynamicInsnNode call) {
      note(call.bsm);
      Stream.of(call.bsmArgs).forEach(this::note);
    }
  }

  private void note(Object constant) {
    if (constant instanceof String text) {
      mentioned.add(text);
    } else if (constant instanceof Handle handle) {
      mentioned.add(handle.getName());
    } else if (constant instanceof ConstantDynamic dynamic) {
      mentioned.add(dynamic.getName());
      note(dynamic.getBootstrapMethod());
      for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++) {
        note(dynamic.getBootstrapMethodArgument(i));
      }
    }
  }
}
