package io.github.fastfields.agent.host;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.runtime.backend.Backends;
import java.nio.ByteBuffer;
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
  private static final int VERSION_AT = 4;
  private static final int VERSION_BYTES = 4;

  /** What a call of Unsafe does once it is patched. */
  enum Mode {
    /** It skips the JDK's check, and goes to the internal Unsafe. */
    OPEN,
    /** The JDK has the first say. What it refuses or lacks, the runtime serves. */
    SERVING
  }

  private final UnsafeShape shape;
  private final Mode mode;
  private final boolean mayAddMembers;
  private final @Nullable NetCalls calls;
  private boolean lacksMembers;

  private UnsafePatch(
      ClassWriter writer,
      UnsafeShape shape,
      Mode mode,
      boolean mayAddMembers,
      @Nullable NetCalls calls) {
    super(ASM9, writer);
    this.shape = shape;
    this.mode = mode;
    this.mayAddMembers = mayAddMembers;
    this.calls = calls;
  }

  /**
   * The patched class, and what the JDK's had.
   *
   * @param lacksMembers whether the JDK has removed any, be they put back or not
   */
  @SuppressWarnings("ArrayRecordComponent") // It is never compared.
  record Patched(byte[] bytes, UnsafeShape shape, boolean lacksMembers) {}

  /** With {@code calls}, each method that it watches notes its call first. */
  static Patched apply(
      byte[] original, Mode mode, boolean mayAddMembers, @Nullable NetCalls calls) {
    // The JDK's own classes always have its newest version, which ASM may not know yet.
    byte[] older = original.clone();
    ByteBuffer.wrap(older).putInt(VERSION_AT, V17);
    ClassReader reader = new ClassReader(older);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    UnsafePatch patch =
        new UnsafePatch(writer, new UnsafeShape(reader), mode, mayAddMembers, calls);
    reader.accept(patch, 0);
    byte[] patched = writer.toByteArray();
    System.arraycopy(original, VERSION_AT, patched, VERSION_AT, VERSION_BYTES);
    return new Patched(patched, patch.shape, patch.lacksMembers);
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access,
      String name,
      String descriptor,
      @Nullable String signature,
      String @Nullable [] exceptions) {
    MethodVisitor code = super.visitMethod(access, name, descriptor, signature, exceptions);
    if (mode == Mode.OPEN && shape.isCheck(name, descriptor)) {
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
    int noted =
        operation != null && calls != null && calls.isWatched(operation)
            ? operation.index()
            : UnsafeMethod.NOT_NOTED;
    if (!shape.forwards(name, descriptor)) {
      forceInlining(code);
      new UnsafeMethod(code, name, descriptor, noted, mode == Mode.SERVING).writeAnew();
      return null;
    }
    boolean isServed = operation != null && mode == Mode.SERVING;
    return isServed || noted != UnsafeMethod.NOT_NOTED
        ? new UnsafeMethod(code, name, descriptor, noted, isServed)
        : code;
  }

  /** As on the JDK's own methods. HotSpot honours it in the boot loader's classes. */
  private static void forceInlining(MethodVisitor code) {
    code.visitAnnotation("Ljdk/internal/vm/annotation/ForceInline;", true).visitEnd();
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
            Backends.CURRENT.valueOf(member));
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
