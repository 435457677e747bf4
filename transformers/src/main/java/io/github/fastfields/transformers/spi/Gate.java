package io.github.fastfields.transformers.spi;

import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.F_SAME1;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.util.HashMap;
import java.util.List;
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
  private static final List<String> ALWAYS = List.of("require", "descend");
  private static final List<String> FOR_TESTS = List.of("isOpen", "tryToOpen", "hasHeap");
  private static final List<String> FOR_SWITCH =
      List.of("newSwitch", "targetOf", "switchOn", "neverCalled");
  private static final String SITE = "Ljava/lang/invoke/MutableCallSite;";
  private static final String HANDLE = "Ljava/lang/invoke/MethodHandle;";
  private static final List<String> WRITTEN_HERE =
      List.of("open", "calls", "prepare", "callsBeforeOpening");

  private final ClassEdit edit;
  private final Companion companion;
  private final String prefix;
  private final int callsBeforeOpening;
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
    call(code, "isOpen", "()Z");
  }

  /**
   * As {@link #test}, for sites where even the load of a flag shows. It asks a call site first,
   * whose target the JIT takes for a constant. The companion must be for Java 7 or later.
   */
  public void testAsConstant(MethodVisitor code) {
    if (switchHolder == null) {
      switchHolder = edit.newCompanion();
      edit.preload(switchHolder);
      addSwitch(switchHolder);
    }
    call(code, "isOn", "()Z");
  }

  private void addSwitch(Companion constants) {
    MethodVisitor initializer = constants.initializer();
    call(initializer, "newSwitch", "()" + SITE);
    initializer.visitInsn(DUP);
    constants.addConstant("SWITCH", SITE);
    call(initializer, "targetOf", "(" + SITE + ")" + HANDLE);
    constants.addConstant("OFF", HANDLE);

    MethodVisitor code = companion.addMethod(prefix + "isOn", "()Z");
    Label start = new Label();
    Label unusable = new Label();
    Label off = new Label();
    // Loading or entering the initialiser of the switch's class may fail on a full heap or stack.
    code.visitTryCatchBlock(start, unusable, unusable, null);
    code.visitLabel(start);
    code.visitFieldInsn(GETSTATIC, constants.name(), "SWITCH", SITE);
    call(code, "targetOf", "(" + SITE + ")" + HANDLE);
    code.visitFieldInsn(GETSTATIC, constants.name(), "OFF", HANDLE);
    code.visitJumpInsn(IF_ACMPEQ, off);
    code.visitInsn(ICONST_1);
    code.visitInsn(IRETURN);
    code.visitLabel(unusable);
    code.visitFrame(F_SAME1, 0, null, 1, new Object[] {"java/lang/Throwable"});
    code.visitInsn(POP);
    code.visitLabel(off);
    code.visitFrame(F_SAME, 0, null, 0, null);
    test(code);
    endWith(code, IRETURN);
  }

  private void call(MethodVisitor code, String method, String descriptor) {
    code.visitMethodInsn(INVOKESTATIC, companion.name(), prefix + method, descriptor, false);
  }

  /** Has the work done now, for a site that has no other path. It throws what the work throws. */
  public void require(MethodVisitor code) {
    call(code, "require", "()V");
  }

  /** Has the preparation initialise the holder, so that the code which follows can use it. */
  public void initialiseHolder() {
    if (holder != null) {
      preparation.visitMethodInsn(INVOKESTATIC, holder.name(), "initialise", "()V", false);
    }
  }

  /** Call it once, after the last site. */
  public void finish() {
    Template template = new Template(GateTemplate.class);
    initialiseHolder();
    if (switchHolder != null) {
      preparation.visitFieldInsn(GETSTATIC, switchHolder.name(), "SWITCH", SITE);
      call(preparation, "switchOn", "(" + SITE + ")V");
      copy(template, FOR_SWITCH);
    }
    endWith(preparation, RETURN);
    if (holder != null) {
      endWith(holder.addMethod("initialise", "()V"), RETURN);
    }
    companion.addVariable(0, prefix + "open", "Z");
    copy(template, ALWAYS);
    if (isTested) {
      companion.addVariable(0, prefix + "calls", "I");
      MethodVisitor calls = companion.addMethod(prefix + "callsBeforeOpening", "()I");
      calls.visitIntInsn(SIPUSH, callsBeforeOpening);
      endWith(calls, IRETURN);
      copy(template, FOR_TESTS);
    }
  }

  private void copy(Template template, List<String> methods) {
    Map<String, String> renamed = new HashMap<>();
    for (List<String> members : List.of(ALWAYS, FOR_TESTS, FOR_SWITCH, WRITTEN_HERE)) {
      for (String member : members) {
        renamed.put(member, prefix + member);
      }
    }
    for (String method : methods) {
      template.copy(method, companion, renamed);
    }
  }

  private static void endWith(MethodVisitor code, int returnOpcode) {
    code.visitInsn(returnOpcode);
    code.visitMaxs(0, 0);
  }
}
