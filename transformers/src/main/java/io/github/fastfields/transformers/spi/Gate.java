package io.github.fastfields.transformers.spi;

import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.SIPUSH;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Frames;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * Stands between a companion's sites and work that is done once, such as making VarHandles:
 *
 * <pre>{@code
 * if (isOpen()) return Holder.HANDLE.getAndAdd(base, value);
 * }</pre>
 *
 * <p>The work runs outside any class initialiser, so nobody waits for it, and after an error it
 * starts over. Its results become constants of a holder class, whose initialiser only copies them.
 */
public final class Gate {
  private static final String SITE = "Ljava/lang/invoke/MutableCallSite;";
  private static final String HANDLE = "Ljava/lang/invoke/MethodHandle;";

  private final ClassEdit edit;
  private final Companion companion;
  private final String prefix;
  private final int callsBeforeOpening;
  private final Template template;
  private final Map<String, String> renamed;
  private final MethodVisitor preparation;
  private @Nullable Companion holder;
  private @Nullable Companion switchHolder;
  private boolean isTested;

  /**
   * Starts a gate.
   *
   * @param name tells it from the companion's other gates
   * @param callsBeforeOpening at which {@link #test} it first tries to open, up to 32,767
   */
  public Gate(ClassEdit edit, Companion companion, String name, int callsBeforeOpening) {
    this.edit = edit;
    this.companion = companion;
    this.prefix = name + "$";
    this.callsBeforeOpening = callsBeforeOpening;
    this.template = new Template(GateTemplate.class, companion);
    this.renamed = template.namesWithPrefix(prefix);
    this.preparation = companion.addMethod(prefix + "prepare", "()V");
  }

  /** The work, to append straight-line code to. */
  public MethodVisitor preparation() {
    return preparation;
  }

  /**
   * Moves the value on top of the preparation's stack to that of the holder's initialiser.
   *
   * @return the holder, in which the caller makes constants of the value
   */
  public Companion handOver(String name, String descriptor) {
    if (holder == null) {
      holder = edit.newCompanion();
    }
    companion.addVariable(ACC_VOLATILE, prefix + name, descriptor);
    preparation.visitFieldInsn(PUTSTATIC, companion.name(), prefix + name, descriptor);
    holder.initializer().visitFieldInsn(GETSTATIC, companion.name(), prefix + name, descriptor);
    return holder;
  }

  /** Pushes whether the work is done, for a site that has another path. It never throws. */
  public void test(MethodVisitor code) {
    isTested = true;
    call(code, "isOpen");
  }

  /**
   * As {@link #test}, for sites where even the load of a flag shows. It asks a call site first,
   * whose target the JIT takes for a constant. The companion must be for Java 7 or later.
   */
  public void testAsConstant(MethodVisitor code) {
    if (switchHolder == null) {
      switchHolder = edit.newPreloadedCompanion();
      addSwitch(switchHolder);
    }
    companion.call(prefix + "isOn", "()Z").accept(code);
  }

  private void addSwitch(Companion constants) {
    MethodVisitor initializer = constants.initializer();
    call(initializer, "newSwitch");
    initializer.visitInsn(DUP);
    constants.addConstant("SWITCH", SITE);
    call(initializer, "targetOf");
    constants.addConstant("OFF", HANDLE);

    MethodVisitor code = companion.addMethod(prefix + "isOn", "()Z");
    Label start = new Label();
    Label unusable = new Label();
    Label off = new Label();
    // Loading or entering the initialiser of the switch's class may fail on a full heap or stack.
    code.visitTryCatchBlock(start, unusable, unusable, null);
    code.visitLabel(start);
    code.visitFieldInsn(GETSTATIC, constants.name(), "SWITCH", SITE);
    call(code, "targetOf");
    code.visitFieldInsn(GETSTATIC, constants.name(), "OFF", HANDLE);
    code.visitJumpInsn(IF_ACMPEQ, off);
    code.visitInsn(ICONST_1);
    code.visitInsn(IRETURN);
    Frames.target(code, unusable, "()Z", "java/lang/Throwable");
    code.visitInsn(POP);
    Frames.target(code, off, "()Z");
    test(code);
    Code.finish(code, "()Z");
  }

  private void call(MethodVisitor code, String method) {
    template.call(method, renamed).accept(code);
  }

  /** Has the work done now, for a site that has no other path. It throws what the work throws. */
  public void require(MethodVisitor code) {
    call(code, "require");
  }

  /** Has the preparation initialise the holder, so that the code which follows can use it. */
  public void initialiseHolder() {
    if (holder != null) {
      holder.call("initialise", "()V").accept(preparation);
    }
  }

  /** Call it once, after the last site. */
  public void finish() {
    initialiseHolder();
    if (switchHolder != null) {
      preparation.visitFieldInsn(GETSTATIC, switchHolder.name(), "SWITCH", SITE);
      call(preparation, "switchOn");
    }
    Code.finish(preparation, "()V");
    if (holder != null) {
      Code.finish(holder.addMethod("initialise", "()V"), "()V");
    }
    if (isTested) {
      MethodVisitor calls = companion.addMethod(prefix + "callsBeforeOpening", "()I");
      calls.visitIntInsn(SIPUSH, callsBeforeOpening);
      Code.finish(calls, "()I");
    }
  }
}
