package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.V1_5;

import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.StandInTemplate;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites the members that {@code deny} allows but the JDK is to remove, where JDK types can do
 * the same: {@code UNSAFE.park(false, 0)} to {@code LockSupport.park()}, and {@code
 * Unsafe.ARRAY_LONG_INDEX_SCALE} to 8. What depends on the running JVM is kept.
 */
final class JdkStandIns {
  private static final Reason NO_STAND_IN =
      new Reason(
          "removed-member-needs-runtime",
          "Deny allows this member, but the JDK is to remove it, and no JDK type can stand in here.",
          "Before that JDK, rewrite with the fastfields runtime, or use the agent.",
          true);

  private JdkStandIns() {}

  static void apply(ClassEdit edit) {
    for (UnsafeUse use : UnsafeUse.ofUnrefusedMembersIn(edit.node())) {
      int scale = scaleAskedBy(use);
      if (scale != 0) {
        use.report(edit, Decision.direct(use.name(), null, use.text(), Integer.toString(scale)));
        replaceWith(scale, edit, use);
      } else if (use.name().endsWith("park")
          && use.obstacle() == null
          && edit.majorVersion() >= V1_5) {
        StandInTemplate.redirect(edit, use);
        use.report(edit, Decision.direct(use.name(), null, use.text(), use.replacementText()));
      } else if (!use.isFence()) {
        use.report(edit, Decision.kept(use.name(), null, use.text(), NO_STAND_IN));
      }
    }
  }

  /** The width in {@code ARRAY_LONG_INDEX_SCALE} or {@code arrayIndexScale(long[].class)}, or 0. */
  private static int scaleAskedBy(UnsafeUse use) {
    // A jump to the call would show as a label between the two instructions.
    Object argument =
        use.name().equals("arrayIndexScale")
                && use.isCall()
                && use.instruction().getPrevious() instanceof LdcInsnNode literal
            ? literal.cst
            : null;
    for (ValueType element : ValueType.values()) {
      if (use.name().equals(UnrefusedMember.indexScaleOf(element))
          || Type.getType("[" + element.descriptor()).equals(argument)) {
        return element.primitiveSize();
      }
    }
    return 0;
  }

  private static void replaceWith(int scale, ClassEdit edit, UnsafeUse use) {
    MethodNode code = new MethodNode();
    if (use.isCall()) {
      code.visitInsn(POP);
      UnsafeInstructions.dropUnsafe(code);
    }
    code.visitLdcInsn(scale);
    use.method().instructions.insert(use.instruction(), code.instructions);
    use.method().instructions.remove(use.instruction());
    edit.changed(use.method());
  }
}
