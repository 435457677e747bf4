package io.github.fastfields.transformers.rules.unsafe.contained;

import static io.github.fastfields.transformers.rules.unsafe.contained.UnsafeInstructions.UNSAFE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Use;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import io.github.fastfields.transformers.spi.Companion;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * Proves that rewritten classes only fetch the Unsafe, pass it among their private members, and
 * drop it. Any other object would then do as well.
 *
 * @param nest a nest after rewriting, with its companions
 * @param isReflected whether reflection may reach a class's member of some name
 */
record UnsafeTraces(List<ClassNode> nest, BiPredicate<ClassNode, String> isReflected) {
  static final String FIELD = "java/lang/reflect/Field";

  boolean areDeadIn(ClassNode node, Classes classes) {
    // An unknown attribute may refer to constants, and all of those are numbered anew.
    if (node.attrs != null) {
      return false;
    }
    for (FieldNode field : node.fields) {
      boolean isHidden =
          isHidden(node, field.access, field.name) && Code.has(field.access, ACC_STATIC);
      if (field.attrs != null
          || (mentions(field.desc) && !(isHidden && field.desc.equals(UNSAFE)))) {
        return false;
      }
    }
    return node.methods.stream().allMatch(method -> areDeadIn(node, method, classes));
  }

  private boolean isHidden(ClassNode node, int access, String member) {
    return node.name.contains(Companion.MARKER)
        || (Code.has(access, ACC_PRIVATE) && !isReflected.test(node, member));
  }

  private boolean areDeadIn(ClassNode node, MethodNode method, Classes classes) {
    if (method.attrs != null) {
      return false;
    } else if (!mentions(method.desc)
        && Arrays.stream(method.instructions.toArray()).noneMatch(UnsafeTraces::mentions)) {
      return true;
    }
    Flow flow = classes.flow(node, method);
    if (flow == null || (mentions(method.desc) && !mayBeRetyped(node, method))) {
      return false;
    }
    Type[] parameters = Code.parametersOf(node.name, method);
    for (int i = 0; i < parameters.length; i++) {
      if (mentions(parameters[i]) && !isOnlyPassedOn(method, flow, flow.parameters().get(i))) {
        return false;
      }
    }
    return Arrays.stream(method.instructions.toArray())
        .allMatch(at -> !mentions(at) || isDead(method, flow, at));
  }

  private boolean mayBeRetyped(ClassNode node, MethodNode method) {
    String retyped = method.desc.replace(UNSAFE, "Ljava/lang/Object;");
    return isHidden(node, method.access, method.name)
        && !method.desc.contains("[" + UNSAFE)
        && Classes.method(node, method.name, retyped) == null;
  }

  private boolean isDead(MethodNode method, Flow flow, AbstractInsnNode at) {
    if (at instanceof LdcInsnNode) {
      AbstractInsnNode lookup = at.getNext() == null ? null : at.getNext().getNext();
      return lookup != null
          && at.getNext() instanceof LdcInsnNode
          && UnsafeInstances.isLookup(flow, lookup)
          && flow.uses(lookup).stream().allMatch(use -> opensOrReads(method, flow, use));
    } else if (at instanceof TypeInsnNode cast) {
      // Any other object would fail this cast, and pass it once it is a cast to Object.
      AbstractInsnNode value = flow.source(at, 0);
      return cast.getOpcode() == CHECKCAST
          && cast.desc.equals(UnsafeUse.UNSAFE)
          && value != null
          && isFetch(flow, value);
    } else if (at instanceof FieldInsnNode access) {
      ClassNode owner = inNest(access.owner);
      return owner != null
          && Classes.field(owner, access.name, access.desc) != null
          && isOnlyPassedOn(method, flow, at);
    } else if (at instanceof MethodInsnNode call) {
      ClassNode owner = inNest(call.owner);
      return owner != null
          && Classes.method(owner, call.name, call.desc) != null
          && (!call.desc.endsWith(UNSAFE) || isOnlyPassedOn(method, flow, at));
    }
    return false;
  }

  /** Whether this is {@code get} on the {@code Field} of {@code theUnsafe}. */
  static boolean isFetch(Flow flow, AbstractInsnNode at) {
    return Code.calls(at, FIELD, "get") && UnsafeInstances.isLookup(flow, flow.source(at, 0));
  }

  private static boolean opensOrReads(MethodNode method, Flow flow, Use use) {
    MethodInsnNode call = use.asReceiver();
    return call != null
        && flow.source(call, 0) != null
        && (Code.calls(call, FIELD, "setAccessible")
            || (isFetch(flow, call) && isOnlyPassedOn(method, flow, call)));
  }

  /** A test for null does not count: its answer may choose other code, which needs Unsafe. */
  private static boolean isOnlyPassedOn(MethodNode method, Flow flow, AbstractInsnNode value) {
    for (Use use : flow.uses(value)) {
      AbstractInsnNode user = use.instruction();
      Type declared = use.argumentType();
      boolean passes =
          switch (use.opcode()) {
            case CHECKCAST, PUTSTATIC -> mentions(user);
            case ARETURN -> method.desc.endsWith(UNSAFE);
            default ->
                declared != null
                    ? mentions(declared)
                    : Code.isGetClass(user) && Code.next(user).getOpcode() == POP;
          };
      if (!passes) {
        return false;
      }
    }
    return true;
  }

  private @Nullable ClassNode inNest(String name) {
    return nest.stream().filter(node -> node.name.equals(name)).findFirst().orElse(null);
  }

  private static boolean mentions(AbstractInsnNode at) {
    if (at instanceof FieldInsnNode access) {
      return mentions(access.owner + access.desc);
    } else if (at instanceof MethodInsnNode call) {
      return mentions(call.owner + call.desc);
    } else if (at instanceof InvokeDynamicInsnNode call) {
      return mentions(call.desc + Arrays.toString(call.bsmArgs));
    } else if (at instanceof LdcInsnNode constant) {
      return mentions(constant.cst);
    } else if (at instanceof MultiANewArrayInsnNode array) {
      return mentions(array.desc);
    }
    return at instanceof TypeInsnNode typed && mentions(typed.desc);
  }

  /** Takes a name, a descriptor, or one of ASM's constants, which print theirs. */
  private static boolean mentions(Object text) {
    return text.toString().contains(UnsafeUse.UNSAFE);
  }
}
