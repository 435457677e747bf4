package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_VOLATILE;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.fastfields.transformers.analysis.Frames;
import io.github.fastfields.transformers.emit.RoomTemplate;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Companion;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * The VarHandle constants of a companion, made on first use:
 *
 * <pre>{@code
 * if (!ready) { requireStack(); seed = lookup.unreflectVarHandle(...); read(Holder.HANDLE); ready = true; }
 * Holder.HANDLE.getAndAdd(base, value);
 * }</pre>
 *
 * <p>An initialiser that made them could run out of stack or heap, and fail for good. The holder's
 * only copies the seeds, so after any error the next access starts over.
 */
final class LazyHandles {
  private static final String DESCRIPTOR = "Ljava/lang/invoke/VarHandle;";

  private final Companion companion;
  private final Companion holder;
  private final MethodVisitor prepare;
  private String last = "";

  LazyHandles(ClassEdit edit, Companion companion) {
    this.companion = companion;
    this.holder = edit.newCompanion();
    RoomTemplate.addTo(companion);
    companion.addVariable(0, "ready", "Z");
    addGate();
    prepare = companion.addMethod("prepare", "()V");
    prepare.visitMethodInsn(INVOKESTATIC, companion.name(), "requireStack", "()V", false);
  }

  private void addGate() {
    MethodVisitor gate = companion.addMethod("requireHandles", "()V");
    Label ready = new Label();
    gate.visitFieldInsn(GETSTATIC, companion.name(), "ready", "Z");
    gate.visitJumpInsn(IFNE, ready);
    gate.visitMethodInsn(INVOKESTATIC, companion.name(), "prepare", "()V", false);
    Frames.target(gate, ready, "()V");
    gate.visitInsn(RETURN);
    gate.visitMaxs(0, 0);
  }

  /** The place for the code that makes a handle. Call {@link #keep} after it. */
  MethodVisitor maker() {
    return prepare;
  }

  /** Turns the handle on the maker's stack into a constant. */
  void keep(String name) {
    companion.addVariable(ACC_VOLATILE, name, DESCRIPTOR);
    prepare.visitFieldInsn(PUTSTATIC, companion.name(), name, DESCRIPTOR);
    holder.initializer().visitFieldInsn(GETSTATIC, companion.name(), name, DESCRIPTOR);
    holder.addConstant(name, DESCRIPTOR);
    last = name;
  }

  void load(MethodVisitor code, String name) {
    code.visitMethodInsn(INVOKESTATIC, companion.name(), "requireHandles", "()V", false);
    code.visitFieldInsn(GETSTATIC, holder.name(), name, DESCRIPTOR);
  }

  void finish() {
    prepare.visitFieldInsn(GETSTATIC, holder.name(), last, DESCRIPTOR);
    prepare.visitInsn(POP);
    prepare.visitInsn(ICONST_1);
    prepare.visitFieldInsn(PUTSTATIC, companion.name(), "ready", "Z");
    prepare.visitInsn(RETURN);
    prepare.visitMaxs(0, 0);
  }
}
