package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LCONST_1;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V1_5;
import static org.objectweb.asm.Opcodes.V1_6;

import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Rewrites the members that {@code deny} allows but the JDK is to remove, where JDK types can do
 * the same: {@code UNSAFE.park(false, 0)} to {@code LockSupport.park()}, and {@code
 * Unsafe.ARRAY_LONG_INDEX_SCALE} to 8. What depends on the running JVM is kept.
 */
final class JdkStandIns {
  private static final String LOCK_SUPPORT = "java/util/concurrent/locks/LockSupport";
  private static final Reason NO_STAND_IN =
      new Reason(
          "removed-member-needs-runtime",
          "Deny allows this member, but the JDK is to remove it, and no JDK type can stand in here.",
          "Before that JDK, rewrite with the fastfields runtime, or use the agent.",
          true);

  private JdkStandIns() {}

  static void apply(ClassEdit edit) {
    for (UnsafeUse use : UnsafeUse.allIn(edit)) {
      // Fences have a rule of their own.
      if (isMember(use.name(), use.descriptor()) && !use.name().endsWith("Fence")) {
        String before = "unsafe." + use.name() + "(...)";
        String after = use.obstacle() == null ? rewriteCall(edit, use) : null;
        edit.report(use.method(), use.instruction(), decision(use.name(), before, after));
      }
    }
    for (MethodNode method : edit.methods()) {
      for (AbstractInsnNode at : method.instructions.toArray()) {
        if (at instanceof FieldInsnNode read
            && read.getOpcode() == GETSTATIC
            && read.owner.equals(UnsafeUse.UNSAFE)
            && isMember(read.name, read.desc)) {
          rewriteConstant(edit, method, read);
        }
      }
    }
  }

  private static boolean isMember(String name, String descriptor) {
    UnrefusedMember member = UnrefusedMember.find(name);
    return member != null && member.descriptor().equals(descriptor);
  }

  private static Decision decision(String member, String before, @Nullable String after) {
    return after == null
        ? Decision.kept(member, null, before, NO_STAND_IN)
        : Decision.direct(member, null, before, after);
  }

  private static void rewriteConstant(ClassEdit edit, MethodNode method, FieldInsnNode read) {
    int value = 0;
    for (ValueType element : ValueType.values()) {
      if (read.name.equals(UnrefusedMember.indexScaleOf(element))) {
        value = element.primitiveSize();
      }
    }
    String after = value == 0 ? null : Integer.toString(value);
    edit.report(method, read, decision(read.name, "Unsafe." + read.name, after));
    if (after != null) {
      method.instructions.set(read, new LdcInsnNode(value));
      edit.changed(method);
    }
  }

  /** Returns the new code as source, or null if the call stays. */
  private static @Nullable String rewriteCall(ClassEdit edit, UnsafeUse use) {
    int scale = use.name().equals("arrayIndexScale") ? scaleAskedBy(use) : 0;
    boolean parks = use.name().endsWith("park") && edit.majorVersion() >= V1_5;
    if (scale == 0 && !parks) {
      return null;
    }
    Companion companion = edit.companion();
    String name = use.name() + "$standIn" + edit.nextSiteIndex();
    MethodVisitor code = companion.addMethod(name, use.accessorDescriptor());
    // A null Unsafe must still throw: libraries probe with that.
    code.visitVarInsn(ALOAD, 0);
    code.visitMethodInsn(
        INVOKEVIRTUAL, "java/lang/Object", "getClass", "()Ljava/lang/Class;", false);
    code.visitInsn(POP);
    String after;
    if (scale != 0) {
      code.visitLdcInsn(scale);
      code.visitInsn(IRETURN);
      after = Integer.toString(scale);
    } else if (use.name().equals("park")) {
      park(code, edit.majorVersion() >= V1_6);
      after = "LockSupport.parkNanos(time)";
    } else {
      code.visitVarInsn(ALOAD, 1);
      code.visitTypeInsn(CHECKCAST, "java/lang/Thread");
      callAndReturn(code, "unpark", "(Ljava/lang/Thread;)V");
      after = "LockSupport.unpark(thread)";
    }
    code.visitMaxs(0, 0);
    use.redirect(edit, companion.name(), name);
    return after;
  }

  /** The width of the element in {@code arrayIndexScale(long[].class)}; 0 for other arguments. */
  private static int scaleAskedBy(UnsafeUse use) {
    // A jump to the call would show as a label between the two instructions.
    if (use.isCall()
        && use.instruction().getPrevious() instanceof LdcInsnNode literal
        && literal.cst instanceof Type array) {
      for (ValueType element : ValueType.values()) {
        if (array.getDescriptor().equals("[" + element.descriptor())) {
          return element.primitiveSize();
        }
      }
    }
    return 0;
  }

  /** {@code absolute ? parkUntil(time) : time == 0 ? park() : parkNanos(max(time, 1))} */
  private static void park(MethodVisitor code, boolean needsFrames) {
    Label relative = new Label();
    Label timed = new Label();
    code.visitVarInsn(ILOAD, 1);
    code.visitJumpInsn(IFEQ, relative);
    code.visitVarInsn(LLOAD, 2);
    callAndReturn(code, "parkUntil", "(J)V");

    place(code, relative, needsFrames);
    code.visitVarInsn(LLOAD, 2);
    code.visitInsn(LCONST_0);
    code.visitInsn(LCMP);
    code.visitJumpInsn(IFNE, timed);
    callAndReturn(code, "park", "()V");

    // With a negative time Unsafe uses up the permit and returns, where LockSupport would leave it.
    place(code, timed, needsFrames);
    code.visitVarInsn(LLOAD, 2);
    code.visitInsn(LCONST_1);
    code.visitMethodInsn(INVOKESTATIC, "java/lang/Math", "max", "(JJ)J", false);
    callAndReturn(code, "parkNanos", "(J)V");
  }

  private static void place(MethodVisitor code, Label label, boolean needsFrame) {
    code.visitLabel(label);
    if (needsFrame) {
      code.visitFrame(F_SAME, 0, null, 0, null);
    }
  }

  private static void callAndReturn(MethodVisitor code, String name, String descriptor) {
    code.visitMethodInsn(INVOKESTATIC, LOCK_SUPPORT, name, descriptor, false);
    code.visitInsn(RETURN);
  }
}
