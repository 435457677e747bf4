package io.github.fastfields.agent.core;

import io.github.fastfields.runtime.table.Operation;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Empties Unsafe's check, and for a report has each watched method note its call first. */
final class UnsafePatch extends ClassVisitor {
  private static final String CHECK = "beforeMemoryAccess";

  private final @Nullable NetCalls calls;
  private boolean foundCheck;

  private UnsafePatch(ClassWriter writer, @Nullable NetCalls calls) {
    super(Opcodes.ASM9, writer);
    this.calls = calls;
  }

  /** The patched class, or null if it does not have the expected shape. */
  static byte @Nullable [] apply(byte[] bytes, @Nullable NetCalls calls) {
    try {
      ClassReader reader = new ClassReader(bytes);
      ClassWriter writer = new ClassWriter(reader, 0);
      UnsafePatch patch = new UnsafePatch(writer, calls);
      reader.accept(patch, 0);
      return patch.foundCheck ? writer.toByteArray() : null;
    } catch (RuntimeException newerThanAsm) {
      return null;
    }
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
    if (name.equals(CHECK) && descriptor.equals("()V")) {
      foundCheck = true;
      code.visitInsn(Opcodes.RETURN);
      code.visitMaxs(0, 1);
      return null;
    }
    if (calls == null) {
      return code;
    }
    Operation operation = Operation.find(name, descriptor);
    return operation != null && calls.isWatched(operation) ? new Hook(code, operation) : code;
  }

  private static final class Hook extends MethodVisitor {
    private final Operation operation;

    Hook(MethodVisitor code, Operation operation) {
      super(Opcodes.ASM9, code);
      this.operation = operation;
    }

    @Override
    public void visitCode() {
      super.visitCode();
      super.visitVarInsn(Opcodes.ALOAD, 0);
      super.visitIntInsn(Opcodes.SIPUSH, operation.index());
      super.visitMethodInsn(Opcodes.INVOKESTATIC, Bridge.NAME, "note", Bridge.NOTE, false);
    }

    @Override
    public void visitMaxs(int maxStack, int maxLocals) {
      super.visitMaxs(Math.max(maxStack, 2), maxLocals);
    }
  }
}
