package io.github.fastfields.transformers.rules.fence;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Rule;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Rewrites {@code UNSAFE.loadFence()} to {@code VarHandle.acquireFence()}, and its two siblings.
 */
public final class FenceRule implements Rule {
  private static final Map<String, String> REPLACEMENTS =
      Map.of("loadFence", "acquireFence", "storeFence", "releaseFence", "fullFence", "fullFence");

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
    for (UnsafeUse use : UnsafeUse.allIn(edit)) {
      String fence = REPLACEMENTS.get(use.name());
      if (fence == null || !use.descriptor().equals("()V")) {
        continue;
      }
      String before = "unsafe." + use.name() + "()";
      Reason obstacle = staysJava8 ? NO_FENCES : use.obstacle();
      Decision decision;
      if (obstacle == null) {
        rewrite(edit, use, fence);
        decision = Decision.direct(use.name(), null, before, "VarHandle." + fence + "()");
      } else {
        decision = Decision.kept(use.name(), null, before, obstacle);
      }
      edit.report(use.method(), use.instruction(), decision);
    }
  }

  private static void rewrite(ClassEdit edit, UnsafeUse use, String fence) {
    Companion companion = edit.companion();
    String name = use.name() + "$" + edit.nextSiteIndex();
    MethodVisitor code = companion.addMethod(name, use.accessorDescriptor());
    // A null Unsafe must still throw: libraries probe with that.
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(
        INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
    code.visitInsn(POP);
    code.visitMethodInsn(INVOKESTATIC, "java/lang/invoke/VarHandle", fence, "()V", false);
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
    use.redirect(edit, companion.name(), name);
  }
}
