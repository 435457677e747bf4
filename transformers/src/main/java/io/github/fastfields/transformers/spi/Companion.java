package io.github.fastfields.transformers.spi;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.transformers.analysis.Code;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * A generated class beside a rewritten one, in the same package and loader. It holds the accessors
 * and constants that the rewritten class cannot: adding a static initialiser would change a default
 * {@code serialVersionUID}, and old class files and interfaces allow less still.
 *
 * <p>Code written here supplies its own stack map frames; maximum sizes are computed.
 */
public final class Companion {
  /** Part of the name of every companion. */
  public static final String MARKER = Requests.COMPANION_MARKER;

  /** Keeps the constant pool and the static initialiser well inside the JVM's limits. */
  private static final int MEMBER_LIMIT = 2000;

  private final String name;
  private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
  private @Nullable MethodVisitor initializer;
  private int members;

  Companion(String name, int version) {
    this.name = name;
    writer.visit(
        version, ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC, name, null, "java/lang/Object", null);
  }

  public String name() {
    return name;
  }

  /** Starts a static method. The caller ends it with {@link Code#finish} or {@code visitMaxs}. */
  public MethodVisitor addMethod(String methodName, String descriptor) {
    return addMethod(0, methodName, descriptor);
  }

  /** Starts a static method with further flags, such as {@code ACC_SYNCHRONIZED}. */
  public MethodVisitor addMethod(int flags, String methodName, String descriptor) {
    members++;
    int access = flags | ACC_STATIC | ACC_SYNTHETIC;
    return writer.visitMethod(access, methodName, descriptor, null, null);
  }

  /** A call of one of its methods. */
  public MethodInsnNode call(String methodName, String descriptor) {
    return new MethodInsnNode(INVOKESTATIC, name, methodName, descriptor, false);
  }

  /** Adds a static field that is not a constant. */
  public void addVariable(int flags, String fieldName, String descriptor) {
    members++;
    writer.visitField(flags | ACC_STATIC | ACC_SYNTHETIC, fieldName, descriptor, null, null);
  }

  /** The static initialiser, to append straight-line code to. */
  public MethodVisitor initializer() {
    if (initializer == null) {
      initializer = writer.visitMethod(ACC_STATIC, "<clinit>", "()V", null, null);
    }
    return initializer;
  }

  /** Adds a static final field, and sets it to the value on top of the initialiser's stack. */
  public void addConstant(String fieldName, String descriptor) {
    members++;
    writer.visitField(ACC_STATIC | ACC_FINAL | ACC_SYNTHETIC, fieldName, descriptor, null, null);
    initializer().visitFieldInsn(PUTSTATIC, name, fieldName, descriptor);
  }

  boolean isFull() {
    return members >= MEMBER_LIMIT;
  }

  byte[] toBytes() {
    if (initializer != null) {
      Code.finish(initializer, "()V");
    }
    return writer.toByteArray();
  }
}
