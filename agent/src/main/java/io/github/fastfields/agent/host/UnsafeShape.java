package io.github.fastfields.agent.host;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import io.github.fastfields.runtime.backend.InternalBackend;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/** What this JDK's {@code sun.misc.Unsafe} still has of its deprecated members. */
final class UnsafeShape extends ClassVisitor {
  static final String UNSAFE = "sun/misc/Unsafe";

  /** Fields and methods, each as its name and descriptor. */
  private final Set<String> present = new HashSet<>();

  private final Set<String> forwarding = new HashSet<>();
  private final Set<String> checks = new HashSet<>();

  UnsafeShape(ClassReader reader) {
    super(ASM9);
    reader.accept(this, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  boolean has(String name, String descriptor) {
    return present.contains(name + descriptor);
  }

  /** Whether a method does its work once the JDK's check has passed, and does not just throw. */
  boolean forwards(String name, String descriptor) {
    return forwarding.contains(name + descriptor);
  }

  /** Whether this is a method that the others call first, to warn or to refuse. */
  boolean isCheck(String name, String descriptor) {
    return descriptor.equals("()V") && checks.contains(name);
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    present.add(name + descriptor);
    return null;
  }

  @Override
  public @Nullable MethodVisitor visitMethod(
      int access, String name, String descriptor, String signature, String[] exceptions) {
    present.add(name + descriptor);
    // Only the methods that take a Field or a buffer reject arguments themselves.
    boolean checksArguments =
        descriptor.startsWith("(Ljava/lang/reflect/") || descriptor.startsWith("(Ljava/nio/");
    return (access & ACC_PUBLIC) == 0 ? null : new MethodShape(name + descriptor, checksArguments);
  }

  private final class MethodShape extends MethodVisitor {
    private final String method;
    private final boolean checksArguments;
    private boolean hasBranched;
    private boolean isSuspect;

    MethodShape(String method, boolean checksArguments) {
      super(ASM9);
      this.method = method;
      this.checksArguments = checksArguments;
    }

    @Override
    public void visitJumpInsn(int opcode, Label label) {
      hasBranched = true;
    }

    @Override
    public void visitInsn(int opcode) {
      isSuspect |= opcode == ATHROW && !(checksArguments && hasBranched);
    }

    @Override
    public void visitMethodInsn(
        int opcode, String owner, String name, String descriptor, boolean isInterface) {
      if (owner.equals(InternalBackend.UNSAFE) && !isSuspect) {
        forwarding.add(method);
      } else if (owner.equals(UNSAFE) && opcode == INVOKESTATIC && descriptor.equals("()V")) {
        checks.add(name);
      } else if (owner.equals(UNSAFE)) {
        isSuspect = true;
      }
    }
  }
}
