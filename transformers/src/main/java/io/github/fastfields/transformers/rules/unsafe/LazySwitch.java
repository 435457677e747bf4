package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IF_ICMPGE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;

import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.transformers.spi.Companion;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Tells a companion whose general path is the original call when its constants are ready. First use
 * then links and allocates nothing, waits for nobody, and never sees an error:
 *
 * <pre>{@code
 * static boolean isReady() {
 *   if (SWITCH.getTarget() == ON) return true;
 *   if (++CALLS >= 100) {
 *     CALLS = -10_000;
 *     try { requireRoom(); prepare(); SWITCH.setTarget(ON); } catch (Throwable later) {}
 *   }
 *   return false;
 * }
 * }</pre>
 *
 * <p>The JIT takes a call site's target for a constant, where a flag would cost a load each time.
 */
public final class LazySwitch {
  /** The agent initialises a companion with this field at once, while a failure does no harm. */
  public static final String FIELD = "EAGER_SWITCH";

  private static final String CALL_SITE = "java/lang/invoke/MutableCallSite";
  private static final String HANDLE = "java/lang/invoke/MethodHandle";

  /** Code that runs less often is not worth the handles, and the JIT has not yet compiled it. */
  private static final int CALLS_BEFORE_PREPARING = 100;

  /** Also keeps other threads out during an attempt. */
  private static final int CALLS_BEFORE_RETRYING = 10_000;

  private final Companion companion;
  private final String linker;

  LazySwitch(Companion companion, String linker) {
    this.companion = companion;
    this.linker = linker;
  }

  /** Writes the body of {@code isReady}, and adds all that it needs. */
  void writeTest(MethodVisitor code, String prepare) {
    Label off = new Label();
    pushSwitch(code);
    code.visitMethodInsn(INVOKEVIRTUAL, CALL_SITE, "getTarget", "()L" + HANDLE + ";", false);
    pushOn(code);
    code.visitJumpInsn(IF_ACMPNE, off);
    code.visitInsn(ICONST_1);
    code.visitInsn(IRETURN);
    code.visitLabel(off);
    code.visitFrame(F_SAME, 0, null, 0, null);
    code.visitMethodInsn(INVOKESTATIC, companion.name(), "count", "()V", false);
    code.visitInsn(ICONST_0);
    code.visitInsn(IRETURN);
    addConstants();
    addCount(prepare);
  }

  private void addConstants() {
    MethodVisitor code = companion.initializer();
    LinkedCall.ask(code, linker, Requests.SWITCH, "");
    code.visitTypeInsn(CHECKCAST, "[Ljava/lang/Object;");
    LinkedCall.partOfAnswer(code, 0, CALL_SITE);
    companion.addConstant(FIELD, "L" + CALL_SITE + ";");
    LinkedCall.partOfAnswer(code, 1, HANDLE);
    companion.addConstant("ON", "L" + HANDLE + ";");
    code.visitInsn(POP);
  }

  private void addCount(String prepare) {
    companion.addVariable(0, "CALLS", "I");
    MethodVisitor code = companion.addMethod("count", "()V");
    Label attempt = new Label();
    Label failed = new Label();
    code.visitTryCatchBlock(attempt, failed, failed, "java/lang/Throwable");
    code.visitFieldInsn(GETSTATIC, companion.name(), "CALLS", "I");
    code.visitInsn(ICONST_1);
    code.visitInsn(IADD);
    code.visitInsn(DUP);
    code.visitFieldInsn(PUTSTATIC, companion.name(), "CALLS", "I");
    code.visitIntInsn(SIPUSH, CALLS_BEFORE_PREPARING);
    code.visitJumpInsn(IF_ICMPGE, attempt);
    code.visitInsn(RETURN);

    code.visitLabel(attempt);
    code.visitFrame(F_SAME, 0, null, 0, null);
    code.visitIntInsn(SIPUSH, -CALLS_BEFORE_RETRYING);
    code.visitFieldInsn(PUTSTATIC, companion.name(), "CALLS", "I");
    LinkedCall.ask(code, linker, Requests.ROOM, Requests.TO_SPARE);
    code.visitMethodInsn(INVOKESTATIC, companion.name(), prepare, "()V", false);
    pushSwitch(code);
    pushOn(code);
    code.visitMethodInsn(INVOKEVIRTUAL, CALL_SITE, "setTarget", "(L" + HANDLE + ";)V", false);
    code.visitInsn(RETURN);

    code.visitLabel(failed);
    code.visitFrame(F_SAME1, 0, null, 1, new Object[] {"java/lang/Throwable"});
    code.visitInsn(RETURN);
    code.visitMaxs(0, 0);
  }

  private void pushSwitch(MethodVisitor code) {
    code.visitFieldInsn(GETSTATIC, companion.name(), FIELD, "L" + CALL_SITE + ";");
  }

  private void pushOn(MethodVisitor code) {
    code.visitFieldInsn(GETSTATIC, companion.name(), "ON", "L" + HANDLE + ";");
  }
}
