package io.github.fastfields.transformers.rules.locking;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Takes the locking out of a {@code StringBuffer}, a {@code Vector} or a lock object that never
 * leaves the method that makes it:
 *
 * <pre>{@code
 * new StringBuffer().append(a).append(b).toString()
 * }</pre>
 */
public final class LockElisionRule implements Rule {
  private static final Set<String> TYPES =
      Set.of("java/lang/StringBuffer", "java/util/Vector", Code.OBJECT);

  private static final Reason OLD_CLASS =
      new Reason(
          "class-file-too-old",
          "The replacement needs Java 5, and this class may run on less.",
          "Compile for a later Java, or use the agent.");

  @Override
  public boolean mayApply(ClassScan scan) {
    return scan.mayCreate(TYPES);
  }

  @Override
  public void apply(ClassEdit edit) {
    List<Elision> replacements =
        List.of(new StringBufferElision(edit), new VectorElision(edit), new LockObjectElision());
    for (MethodNode method : edit.methods()) {
      for (Elision replacement : replacements) {
        apply(edit, method, replacement);
      }
    }
  }

  private static void apply(ClassEdit edit, MethodNode method, Elision replacement) {
    List<AbstractInsnNode> allocations = new ArrayList<>();
    for (AbstractInsnNode instruction : method.instructions) {
      if (replacement.isAllocation(instruction)) {
        allocations.add(instruction);
      }
    }
    Flow flow = allocations.isEmpty() ? null : edit.flow(method);
    if (flow == null) {
      return;
    }
    boolean tooOld = edit.target().isSelfContained() && edit.majorVersion() < Opcodes.V1_5;
    String before = "new " + Code.simpleName(replacement.type()) + "(...)";
    List<Aliases> local = new ArrayList<>();
    Map<AbstractInsnNode, Aliases> found = new HashMap<>();
    for (AbstractInsnNode allocation : allocations) {
      Aliases aliases = found.get(allocation);
      if (aliases == null) {
        aliases = new Aliases(method, flow, replacement, allocation);
        for (AbstractInsnNode source : aliases.sources()) {
          found.put(source, aliases);
        }
      }
      if (flow.stackSize(allocation) < 0 || !replacement.locks(aliases)) {
        continue;
      }
      Reason obstacle = tooOld ? OLD_CLASS : aliases.obstacle();
      Decision elided = Decision.direct("new", null, before, replacement.text());
      edit.report(method, allocation, elided.unless(obstacle));
      if (obstacle == null && !local.contains(aliases)) {
        local.add(aliases);
      }
    }
    for (Aliases aliases : local) {
      replacement.rewrite(method, aliases);
      edit.changed(method);
    }
  }
}
