package io.github.fastfields.offline.inspect;

import static java.util.stream.Collectors.toUnmodifiableSet;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.report.model.Input.Notice;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassScan;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Recognises uses of Unsafe that have no call to rewrite: reflection and generated code. */
public final class IndirectUse {
  /** The look-up and the call may be in different classes, so this permit names none. */
  private static final Reason CLEANER_BY_REFLECTION =
      new Reason(
          Notice.BY_REFLECTION.code(),
          Notice.BY_REFLECTION.text(),
          "Run with the agent. If this frees a buffer under strict=true, add permit=invoke-cleaner");

  static final Reason GENERATED =
      new Reason(
          "unsafe-in-generated-class",
          "This class seems to generate classes that call Unsafe, which exist only at run time.",
          "Run with the agent, which rewrites generated classes as they load.");
  public static final Reason AS_RESOURCE =
      new Reason(
          "unsafe-in-resource",
          "This class uses Unsafe, but is stored under another name for a class loader of its own.",
          "Run with the agent, which rewrites such classes as they load.");

  static final String INTERNAL_UNSAFE = "jdk/internal/misc/Unsafe";

  static final Set<String> REFUSED =
      Operation.all().stream().map(Operation::name).collect(toUnmodifiableSet());

  /** Unlike {@code getInt} or {@code putLong}, hardly any other class has methods so named. */
  private static final Pattern TELLTALE =
      Pattern.compile("Volatile|Ordered|Swap|Offset|FieldBase|Memory|Cleaner");

  private static final Set<String> LOOK_UPS =
      Set.of(
          "java/lang/Class.getMethod",
          "java/lang/Class.getDeclaredMethod",
          "java/lang/invoke/MethodHandles$Lookup.findVirtual",
          "java/lang/invoke/MethodHandles$Lookup.bind");

  private static final Set<String> MAY_BE_UNSAFE =
      Set.of("Ljava/lang/Object;", "Lsun/misc/Unsafe;");

  private IndirectUse() {}

  /** Takes the strings that {@link SoughtNames} finds. */
  static List<Reason> in(ClassScan scan, Set<String> sought) {
    List<Reason> reasons = new ArrayList<>();
    if (scan.strings().contains(UnsafeUse.FLAG_PROPERTY)) {
      reasons.add(UnsafeUse.READS_FLAG);
    }
    boolean namesUnsafe = namesUnsafe(scan);
    if (Collections.disjoint(REFUSED, sought)) {
      if (namesUnsafe && scan.node().methods.stream().anyMatch(IndirectUse::looksUpForItsCaller)) {
        reasons.add(Notice.BY_REFLECTION);
      }
      return reasons;
    }
    // A class can get at Unsafe through getClass(), and then only its method names give it away.
    boolean impliesUnsafe =
        scan.strings().stream()
                .anyMatch(text -> REFUSED.contains(text) && TELLTALE.matcher(text).find())
            && !namesInternalUnsafe(scan);
    if ((namesUnsafe || impliesUnsafe)
        && scan.node().methods.stream().anyMatch(IndirectUse::keepsRefusedMethod)) {
      reasons.add(sought.contains("invokeCleaner") ? CLEANER_BY_REFLECTION : Notice.BY_REFLECTION);
    }
    // Only a class writer has a use for the name with slashes.
    if (scan.strings().stream().anyMatch(text -> text.contains(UnsafeUse.UNSAFE))
        || (namesUnsafe && scan.hasText("visitMethodInsn"))) {
      reasons.add(GENERATED);
    }
    return reasons;
  }

  static boolean namesUnsafe(ClassScan scan) {
    return scan.classes().contains(UnsafeUse.UNSAFE)
        || scan.hasText("sun.misc.Unsafe")
        || scan.hasText("Lsun/misc/Unsafe;")
        || scan.hasText("()Lsun/misc/Unsafe;");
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

  /** Recognises {@code UNSAFE.getClass().getMethod(name, types)} with a name that is passed in. */
  private static boolean looksUpForItsCaller(MethodNode method) {
    boolean hasClassOfField = false;
    for (AbstractInsnNode at : method.instructions) {
      if (at instanceof LdcInsnNode ldc && ldc.cst instanceof String) {
        hasClassOfField = false;
      } else if (at instanceof MethodInsnNode call && call.name.equals("getClass")) {
        hasClassOfField =
            call.getPrevious() instanceof FieldInsnNode field && MAY_BE_UNSAFE.contains(field.desc);
      } else if (at instanceof MethodInsnNode call
          && hasClassOfField
          && LOOK_UPS.contains(call.owner + "." + call.name)
          && !isDropped(call)) {
        return method.desc.substring(0, method.desc.indexOf(')')).contains("Ljava/lang/String;");
      }
    }
    return false;
  }

  static boolean namesJvmci(ClassScan scan) {
    return scan.classes().stream().anyMatch(name -> name.startsWith("jdk/vm/ci/"))
        || scan.strings().stream().anyMatch(text -> text.startsWith("jdk.vm.ci."));
  }

  static boolean namesInternalUnsafe(ClassScan scan) {
    return scan.classes().contains(INTERNAL_UNSAFE)
        || scan.strings().contains("jdk.internal.misc.Unsafe");
  }

  private static boolean isDropped(MethodInsnNode call) {
    AbstractInsnNode next = call.getNext();
    while (next != null && next.getOpcode() < 0) {
      next = next.getNext();
    }
    return next == null || List.of(POP, IFNULL, IFNONNULL).contains(next.getOpcode());
  }

  static boolean callsRefusedMethod(ClassScan scan) {
    return UnsafeUse.mayBeIn(scan)
        && UnsafeUse.allIn(scan.node()).stream()
            .anyMatch(use -> Operation.find(use.name(), use.descriptor()) != null);
  }
}
