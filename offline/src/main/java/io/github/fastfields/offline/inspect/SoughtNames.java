package io.github.fastfields.offline.inspect;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Use;
import io.github.fastfields.transformers.spi.ClassScan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Tells which strings of a class may name a member of {@code sun.misc.Unsafe}. The internal Unsafe
 * has members of the same names, which deny does not refuse.
 */
final class SoughtNames {
  private static final String INTERNAL = IndirectUse.INTERNAL_UNSAFE.replace('/', '.');

  /** Calls that lead from the internal Unsafe's name to its class, its instance and back. */
  private static final Set<String> STEPS =
      Set.of(
          "forName",
          "getClass",
          "getMethod",
          "getDeclaredMethod",
          "getDeclaredField",
          "invoke",
          "get");

  private static final int STEP_LIMIT = 8;

  private SoughtNames() {}

  /** All strings but those that are only looked up in the internal Unsafe. */
  static Set<String> in(ClassScan scan) {
    if (!IndirectUse.namesInternalUnsafe(scan)) {
      return scan.strings();
    }
    Set<String> names = new HashSet<>();
    for (MethodNode method : scan.node().methods) {
      Flow flow = Inspection.flowOf(scan.node(), method);
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof LdcInsnNode constant && constant.cst instanceof String text) {
          List<Use> uses = flow == null ? List.of() : flow.uses(at);
          if (flow == null
              || !uses.stream().allMatch(use -> isInInternal(scan.node(), flow, use))) {
            names.add(text);
          }
        }
      }
    }
    return names;
  }

  /** In every look-up, the class or the receiver comes just before the name. */
  private static boolean isInInternal(ClassNode node, Flow flow, Use name) {
    return name.instruction() instanceof MethodInsnNode call
        && DeprecatedMembers.LOOK_UPS.contains(call.name)
        && name.operand() > 0
        && isInternal(node, flow, call, name.operand() - 1, STEP_LIMIT);
  }

  private static boolean isInternal(
      ClassNode node, Flow flow, AbstractInsnNode at, int operand, int steps) {
    for (AbstractInsnNode source : flow.sources(at, operand)) {
      boolean internal = source.getOpcode() == ACONST_NULL;
      if (source instanceof LdcInsnNode constant) {
        internal =
            INTERNAL.equals(constant.cst instanceof Type type ? type.getClassName() : constant.cst);
      } else if (source instanceof MethodInsnNode call && call.owner.startsWith("java/lang/")) {
        boolean loads = call.name.equals("loadClass");
        internal =
            (loads || STEPS.contains(call.name))
                && steps > 0
                && flow.operandCount(call) > 0
                && isInternal(node, flow, call, loads ? 1 : 0, steps - 1);
      } else if (source instanceof FieldInsnNode field && field.getOpcode() == GETSTATIC) {
        internal = steps > 0 && holdsInternal(node, field, steps - 1);
      }
      if (!internal) {
        return false;
      }
    }
    return true;
  }

  /** Whether the class itself sets a field, and to nothing else. */
  private static boolean holdsInternal(ClassNode node, FieldInsnNode field, int steps) {
    boolean isSet = false;
    for (MethodNode method : node.methods) {
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof FieldInsnNode store
            && store.getOpcode() == PUTSTATIC
            && store.owner.equals(field.owner)
            && store.name.equals(field.name)) {
          Flow flow = Inspection.flowOf(node, method);
          if (flow == null || !isInternal(node, flow, store, 0, steps)) {
            return false;
          }
          isSet = true;
        }
      }
    }
    return isSet;
  }
}
