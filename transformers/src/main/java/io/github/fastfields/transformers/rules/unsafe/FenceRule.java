package io.github.fastfields.transformers.rules.unsafe;

import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Rule;
import org.objectweb.asm.Opcodes;

/**
 * Rewrites {@code UNSAFE.loadFence()} to {@code VarHandle.acquireFence()}, and its two siblings.
 */
public final class FenceRule implements Rule {

  private static final Reason NO_FENCES =
      new Reason(
          "java-8-has-no-fences",
          "Java 8 has no supported fence. The JDK neither warns about nor refuses this call.",
          "Nothing is needed. To rewrite it anyway, compile for Java 9 or later.");

  @Override
  public boolean mayApply(ClassScan scan) {
    return UnsafeUse.mayBeIn(scan);
  }

  @Override
  public void apply(ClassEdit edit) {
    boolean staysJava8 = edit.target().isSelfContained() && edit.majorVersion() < Opcodes.V9;
    for (UnsafeUse use : UnsafeUse.ofUnrefusedMembersIn(edit.node())) {
      if (use.isFence()) {
        Reason obstacle = staysJava8 ? NO_FENCES : use.obstacle();
        if (obstacle == null) {
          StandInTemplate.redirect(edit, use);
        }
        use.report(
            edit,
            Decision.direct(use.name(), null, use.text(), use.replacementText()).unless(obstacle));
      }
    }
  }
}
