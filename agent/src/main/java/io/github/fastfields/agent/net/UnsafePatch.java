package io.github.fastfields.agent.net;

import io.github.fastfields.agent.host.Bridge;
import io.github.fastfields.runtime.abi.Operation;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** The agent's two changes to {@code sun.misc.Unsafe}. Both give null for an unexpected shape. */
public final class UnsafePatch extends ClassVisitor {
  private static final String CHECK = "beforeMemoryAccess";
  private static final String REFUSAL = "beforeMemoryAccessSlow";

  private final String target;
  private final @Nullable NetCalls calls;
  private boolean foundTarget;

  private UnsafePatch(ClassWriter writer, String target, @Nullable NetCalls calls) {
    super(Opcodes.ASM9, writer);
    this.target = target;
    this.calls = calls;
  }

  /** Empties the check, and has each method that {@code calls} watches note its call first. */
  public static byte @Nullable [] withoutCheck(byte[] bytes, @Nullable NetCalls calls) {
    return apply(bytes, CHECK, calls);
  }

  /** Notes each call just before the JDK refuses it. This permits nothing. */
  public static byte @Nullable [] tellingOfRefusals(byte[] bytes) {
    return apply(bytes, REFUSAL, null);
  }

  private static byte @Nullable [] apply(byte[] bytes, String target, @Nullable NetCalls calls) {
    try {
      ClassReader reader = new ClassReader(bytes);
      ClassWriter writer = new ClassWriter(reader, 0);
      UnsafePatch patch = new UnsafePatch(writer, target, calls);
      reader.accept(patch, 0);
      return patch.foundTarget ? writer.toByteArray() : null;
    } catch (RuntimeException newerThanAsm) {
      return null;
    }
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
    if (name.equals(target) && descriptor.equals("()V")) {
      foundTarget = true;
      if (target.equals(REFUSAL)) {
        return new Hook(code, NetCalls.REFUSED);
      }
      code.visitInsn(Opcodes.RETURN);
      code.visitMaxs(0, 1);
      return null;
    }
    if (calls == null) {
      return code;
    }
    Operation operation = Operation.find(name, descriptor);
    return operation != null && calls.isWatched(operation)
        ? new Hook(code, operation.index())
        : code;
  }

  private static final class Hook extends MethodVisitor {
    private final int operation;

    Hook(MethodVisitor code, int operation) {
      super(Opcodes.ASM9, code);
      this.operation = operation;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      if (operation == NetCalls.REFUSED) {
        super.visitInsn(Opcodes.ACONST_NULL);
      } else {
        super.visitVarInsn(Opcodes.ALOAD, 0);
      }
      super.visitIntInsn(Opcodes.SIPUSH, operation);
      super.visitMethodInsn(Opcodes.INVOKESTATIC, Bridge.NAME, "note", Bridge.NOTE, false);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(Math.max(maxStack, 2), maxLocals);
    }
  }
}
