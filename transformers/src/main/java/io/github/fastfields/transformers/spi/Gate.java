package io.github.fastfields.transformers.spi;

import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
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
  private static final List<String> WRITTEN_HERE =
      List.of("open", "calls", "prepare", "callsBeforeOpening");

  private final ClassEdit edit;
  private final Companion companion;
  private final String prefix;
  private final int callsBeforeOpening;
  private final MethodVisitor preparation;
  private @Nullable Companion holder;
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
    code.visitMethodInsn(INVOKESTATIC, companion.name(), prefix + "isOpen", "()Z", false);
  }

  /** Has the work done now, for a site that has no other path. It throws what the work throws. */
  public void require(MethodVisitor code) {
    code.visitMethodInsn(INVOKESTATIC, companion.name(), prefix + "require", "()V", false);
  }

  /** Has the preparation initialise the holder, so that the code which follows can use it. */
  public void initialiseHolder() {
    if (holder != null) {
      preparation.visitMethodInsn(INVOKESTATIC, holder.name(), "initialise", "()V", false);
    }
  }

  /** Call it once, after the last site. */
  public void finish() {
    initialiseHolder();
    endWith(preparation, RETURN);
    if (holder != null) {
      endWith(holder.addMethod("initialise", "()V"), RETURN);
    }
    companion.addVariable(0, prefix + "open", "Z");
    Template template = new Template(GateTemplate.class);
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
    for (List<String> members : List.of(ALWAYS, FOR_TESTS, WRITTEN_HERE)) {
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
