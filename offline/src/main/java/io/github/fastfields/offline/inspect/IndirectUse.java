package io.github.fastfields.offline.inspect;

import static java.util.stream.Collectors.toUnmodifiableSet;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassScan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Recognises uses of Unsafe that have no call to rewrite: reflection and generated code. */
public final class IndirectUse {
  static final Reason BY_REFLECTION =
      new Reason(
          "unsafe-by-reflection",
          "This class looks up a refused Unsafe method by name, so there is no call to rewrite.",
          "Run with the agent, without strict=true; or call the method directly in the source.");
  static final Reason GENERATED =
      new Reason(
          "unsafe-in-generated-class",
          "This class seems to generate classes that call Unsafe, which exist only at run time.",
          "Run with the agent, which rewrites generated classes as they load.");
  public static final Reason AS_RESOURCE =
      new Reason(
          "unsafe-in-resource",
          "This class uses Unsafe, but is stored under another name for a class loader of its own.",
          "Run with the agent, which rewrites it as it loads.");

  private static final Set<String> REFUSED =
      Operation.all().stream().map(Operation::name).collect(toUnmodifiableSet());
  private static final Set<String> LOOK_UPS =
      Set.of(
          "java/lang/Class.getMethod",
          "java/lang/Class.getDeclaredMethod",
          "java/lang/invoke/MethodHandles$Lookup.findVirtual",
          "java/lang/invoke/MethodHandles$Lookup.bind");

  private IndirectUse() {}

  static List<Reason> in(ClassScan scan) {
    List<Reason> reasons = new ArrayList<>();
    if (scan.strings().contains(UnsafeUse.FLAG_PROPERTY)) {
      reasons.add(UnsafeUse.READS_FLAG);
    }
    if (Collections.disjoint(REFUSED, scan.strings())) {
      return reasons;
    }
    boolean namesUnsafe =
        scan.classes().contains(UnsafeUse.UNSAFE)
            || scan.hasText("sun.misc.Unsafe")
            || scan.hasText("Lsun/misc/Unsafe;")
            || scan.hasText("()Lsun/misc/Unsafe;");
    if (namesUnsafe && scan.node().methods.stream().anyMatch(IndirectUse::keepsRefusedMethod)) {
      reasons.add(BY_REFLECTION);
    }
    // Only a class writer has a use for the name with slashes.
    if (scan.strings().stream().anyMatch(text -> text.contains(UnsafeUse.UNSAFE))
        || (namesUnsafe && scan.hasText("visitMethodInsn"))) {
      reasons.add(GENERATED);
    }
    return reasons;
  }

  /** A look-up whose result is dropped or only compared with null is a probe, and is harmless. */
  private static boolean keepsRefusedMethod(MethodNode method) {
    boolean namesRefused = false;
    boolean namesAny = false;
    for (AbstractInsnNode at : method.instructions) {
      if (at instanceof LdcInsnNode ldc && ldc.cst instanceof String text) {
        namesRefused |= REFUSED.contains(text);
        namesAny |= text.chars().allMatch(Character::isJavaIdentifierPart);
      } else if (at instanceof MethodInsnNode call) {
        boolean kept = !isDropped(call);
        // A helper that takes a name and returns a Method or a handle counts as a look-up.
        boolean looksUp =
            LOOK_UPS.contains(call.owner + "." + call.name)
                || (namesRefused && call.desc.matches(".*String;.*\\).*/Method(Handle)?;"));
        if (looksUp && kept && (namesRefused || !namesAny)) {
          return true;
        }
        namesRefused &= !looksUp;
      }
    }
    return false;
  }

  private static boolean isDropped(MethodInsnNode call) {
    AbstractInsnNode next = call.getNext();
    while (next != null && next.getOpcode() < 0) {
      next = next.getNext();
    }
    return next == null || List.of(POP, IFNULL, IFNONNULL).contains(next.getOpcode());
  }

  static boolean callsRefusedMethod(ClassScan scan) {
    if (scan.classes().contains(UnsafeUse.UNSAFE)) {
      for (MethodNode method : scan.node().methods) {
        for (AbstractInsnNode at : method.instructions) {
          if (at instanceof MethodInsnNode call
              && call.owner.equals(UnsafeUse.UNSAFE)
              && Operation.find(call.name, call.desc) != null) {
            return true;
          }
        }
      }
    }
    return false;
  }
}
