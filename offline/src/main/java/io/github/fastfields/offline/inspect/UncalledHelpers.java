package io.github.fastfields.offline.inspect;

import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.spi.ClassScan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the offset helpers that self-contained output no longer calls. The transformer sees one
 * class at a time and has to keep them; only the whole jar shows that they cannot run.
 */
public final class UncalledHelpers {
  private static final Reason NOT_CALLED =
      new Reason(
          "helper-not-called",
          "Nothing in this jar or folder calls the helper, and other packages cannot.",
          "None is needed: deny refuses only calls that run.",
          true);

  private record Method(String className, String name, String descriptor) {}

  /** By name and descriptor alone, which errs towards finding a caller. */
  private final Map<String, List<Method>> callers = new HashMap<>();

  private final Map<Method, Integer> accessOfStatics = new HashMap<>();

  /** Classes whose public methods other packages may reach, perhaps through a subclass. */
  private final Set<String> exposed = new HashSet<>();

  /** Strings and the targets of handles: the ways to a method other than a call. */
  private final Set<String> mentioned = new HashSet<>();

  private boolean sawEveryClass = true;

  public static boolean mayBeHelper(Site site) {
    return site.outcome() == Outcome.KEPT
        && site.decision().operation().equals("objectFieldOffset")
        && site.descriptor().endsWith(")J");
  }

  /** Takes note of a class as it is written out. */
  public void add(byte[] classFile) {
    try {
      add(new ClassScan(classFile));
    } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError malformed) {
      sawEveryClass = false;
    }
  }

  private void add(ClassScan scan) {
    ClassNode node = scan.node();
    String className = node.name.replace('/', '.');
    if ((node.access & ACC_PUBLIC) != 0) {
      exposed.add(className);
    }
    if (node.superName != null) {
      exposed.add(node.superName.replace('/', '.'));
    }
    mentioned.addAll(scan.strings());
    for (MethodNode code : node.methods) {
      Method method = new Method(className, code.name, code.desc);
      if ((code.access & ACC_STATIC) != 0 && code.desc.endsWith(")J")) {
        accessOfStatics.merge(method, code.access, (one, other) -> one | other);
      }
      code.instructions.forEach(at -> noteUse(method, at));
    }
  }

  private void noteUse(Method user, AbstractInsnNode at) {
    if (at instanceof MethodInsnNode call && call.desc.endsWith(")J")) {
      callers.computeIfAbsent(call.name + call.desc, key -> new ArrayList<>()).add(user);
    } else if (at instanceof InvokeDynamicInsnNode call) {
      List.of(call.bsmArgs).forEach(this::noteHandle);
    } else if (at instanceof LdcInsnNode constant) {
      noteHandle(constant.cst);
    }
  }

  private void noteHandle(Object constant) {
    if (constant instanceof Handle handle) {
      mentioned.add(handle.getName());
    }
  }

  /** The site, with another reason if it is the offset query of a helper that cannot run. */
  public Site review(Site site) {
    Decision was = site.decision();
    Method method = new Method(site.className(), site.method(), site.descriptor());
    if (!sawEveryClass || !mayBeHelper(site) || mayRun(method, new HashSet<>())) {
      return site;
    }
    return new Site(
        site.origin(),
        site.className(),
        site.method(),
        site.descriptor(),
        site.sourceFile(),
        site.line(),
        site.rule(),
        site.index(),
        Decision.kept(was.operation(), was.field(), was.before(), NOT_CALLED));
  }

  private boolean mayRun(Method method, Set<Method> seen) {
    Integer access = accessOfStatics.get(method);
    if (access == null
        || mentioned.contains(method.name())
        || ((access & (ACC_PUBLIC | ACC_PROTECTED)) != 0 && exposed.contains(method.className()))) {
      return true;
    }
    return seen.add(method)
        && callers.getOrDefault(method.name() + method.descriptor(), List.of()).stream()
            .anyMatch(caller -> mayRun(caller, seen));
  }
}
