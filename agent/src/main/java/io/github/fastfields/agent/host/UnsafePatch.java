package io.github.fastfields.agent.host;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.RETURN;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.runtime.backend.Environment;
import io.github.fastfields.runtime.backend.InternalBackend;
import io.github.fastfields.transformers.analysis.AnyVersionReader;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * Makes every deprecated member of {@code sun.misc.Unsafe} work. A method that still forwards keeps
 * its code; any other is written from the table of operations.
 */
final class UnsafePatch extends ClassVisitor {
  /** Which methods call the runtime. The others skip the JDK's check, and do what they did. */
  enum Linked {
    NONE,
    /** Unsafe would take the contents of a flat field for a reference. */
    REFERENCE_ACCESSES,
    /** For a policy, for a report, and for offsets that only the runtime understands. */
    ALL;

    boolean includes(Operation operation) {
      return this == ALL
          || (this == REFERENCE_ACCESSES
              && operation.type() == ValueType.REFERENCE
              && operation.action().isAccess());
    }
  }

  private final UnsafeShape shape;
  private final Linked linked;
  private final boolean mayAddMembers;
  private boolean lacksMembers;

  private UnsafePatch(ClassWriter writer, UnsafeShape shape, Linked linked, boolean mayAddMembers) {
    super(ASM9, writer);
    this.shape = shape;
    this.linked = linked;
    this.mayAddMembers = mayAddMembers;
  }

  /**
   * The patched class, and what the JDK's had.
   *
   * @param lacksMembers whether the JDK has removed any, be they put back or not
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Patched(byte[] bytes, UnsafeShape shape, boolean lacksMembers) {}

  static Patched apply(byte[] original, Linked linked, boolean mayAddMembers) {
    // The JDK's own classes always have its newest version, which ASM may not know yet.
    ClassReader reader = new AnyVersionReader(original);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    UnsafePatch patch = new UnsafePatch(writer, new UnsafeShape(reader), linked, mayAddMembers);
    reader.accept(patch, 0);
    return new Patched(writer.toByteArray(), patch.shape, patch.lacksMembers);
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
    if (linked != Linked.ALL && shape.isCheck(name, descriptor)) {
      forceInlining(code);
      code.visitInsn(RETURN);
      code.visitMaxs(0, 0);
      return null;
    }
    Operation operation = Operation.find(name, descriptor);
    UnrefusedMember member = UnrefusedMember.find(name);
    if (operation == null && (member == null || !member.descriptor().equals(descriptor))) {
      return code;
    }
    boolean isLinked = operation != null && linked.includes(operation);
    if (!isLinked && shape.forwards(name, descriptor)) {
      return code;
    }
    forceInlining(code);
    new UnsafeMethod(code, name, descriptor).write(isLinked || linked == Linked.ALL);
    return null;
  }

  /** As on the JDK's own methods. HotSpot honours it in the boot loader's classes. */
  private static void forceInlining(MethodVisitor code) {
    code.visitAnnotation(InternalBackend.FORCE_INLINE, true).visitEnd();
  }

  @Override
  public void visitEnd() {
    for (Operation operation : Operation.all()) {
      if (mustAdd(operation.name(), operation.descriptor())) {
        visitMethod(ACC_PUBLIC, operation.name(), operation.descriptor(), null, null);
      }
    }
    for (UnrefusedMember member : UnrefusedMember.all()) {
      if (!mustAdd(member.name(), member.descriptor())) {
        continue;
      }
      if (member.isConstant()) {
        visitField(
            ACC_PUBLIC | ACC_STATIC | ACC_FINAL,
            member.name(),
            "I",
            null,
            Environment.current().backend.valueOf(member));
      } else {
        visitMethod(ACC_PUBLIC, member.name(), member.descriptor(), null, null);
      }
    }
    super.visitEnd();
  }

  private boolean mustAdd(String name, String descriptor) {
    boolean isMissing = !shape.has(name, descriptor);
    lacksMembers |= isMissing;
    return isMissing && mayAddMembers;
  }
}
