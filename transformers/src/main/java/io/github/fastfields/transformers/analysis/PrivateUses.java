package io.github.fastfields.transformers.analysis;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** An index of where some classes use private members, their own or each other's. */
final class PrivateUses {
  /** Stands for the declarer of a member that could not be resolved. */
  private static final String UNKNOWN = "";

  private final Map<String, List<Reference>> references = new HashMap<>();
  private final Set<String> namesInHandles = new HashSet<>();

  PrivateUses(List<ClassNode> users, Classes classes) {
    for (ClassNode user : users) {
      for (MethodNode method : user.methods) {
        for (AbstractInsnNode at : method.instructions) {
          index(new Reference(user, method, at), classes);
        }
      }
    }
  }

  /** Null if a method handle constant may name the member, since its uses cannot be followed. */
  @Nullable List<Reference> of(String declarer, String name, String descriptor) {
    if (namesInHandles.contains(name)) {
      return null;
    }
    List<Reference> found = new ArrayList<>();
    found.addAll(references.getOrDefault(key(declarer, name, descriptor), List.of()));
    found.addAll(references.getOrDefault(key(UNKNOWN, name, descriptor), List.of()));
    return found;
  }

  private void index(Reference reference, Classes classes) {
    if (reference.at() instanceof FieldInsnNode access && !access.owner.startsWith("java/")) {
      add(reference, classes.resolve(access), access.name, access.desc);
    } else if (reference.at() instanceof MethodInsnNode call && !call.owner.startsWith("java/")) {
      add(reference, classes.resolve(call), call.name, call.desc);
    } else if (reference.at() instanceof LdcInsnNode constant) {
      noteHandles(constant.cst);
    } else if (reference.at() instanceof InvokeDynamicInsnNode call) {
      noteHandles(call.bsm);
      for (Object argument : call.bsmArgs) {
        noteHandles(argument);
      }
    }
  }

  private void add(
      Reference reference, @Nullable Member<?> member, String name, String descriptor) {
    if (member == null || member.is(ACC_PRIVATE)) {
      String key = key(member == null ? UNKNOWN : member.owner().name, name, descriptor);
      references.putIfAbsent(key, new ArrayList<>());
      references.get(key).add(reference);
    }
  }

  private void noteHandles(Object constant) {
    if (constant instanceof Handle handle) {
      namesInHandles.add(handle.getName());
    } else if (constant instanceof ConstantDynamic dynamic) {
      // ConstantBootstraps.getStaticFinal reads the field that has the constant's name.
      namesInHandles.add(dynamic.getName());
      noteHandles(dynamic.getBootstrapMethod());
      for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++) {
        noteHandles(dynamic.getBootstrapMethodArgument(i));
      }
    }
  }

  private static String key(String declarer, String name, String descriptor) {
    return declarer + "." + name + ":" + descriptor;
  }
}
