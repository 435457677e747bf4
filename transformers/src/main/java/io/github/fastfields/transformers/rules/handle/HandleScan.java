package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.spi.ClassScan;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Looks for code that takes a handle from anywhere but a constant of its class. Most classes with
 * handles have only such constants, and need not be analysed.
 */
final class HandleScan extends ClassVisitor {
  private static final String UPDATER = "FieldUpdater;";
  private static final String VAR_HANDLE = "Ljava/lang/invoke/VarHandle;";

  private final String self;
  private final Set<String> constants = new HashSet<>();
  private boolean found;

  private HandleScan(String self) {
    super(Opcodes.ASM9);
    this.self = self;
  }

  static boolean findsCandidate(ClassScan scan) {
    if (!scan.hasTextEndingIn(UPDATER) && !scan.hasTextEndingIn(VAR_HANDLE)) {
      return false;
    }
    HandleScan visitor = new HandleScan(scan.reader().getClassName());
    scan.accept(visitor);
    return visitor.found;
  }

  @Override
  public @Nullable FieldVisitor visitField(
      int access, String name, String descriptor, String signature, Object value) {
    if (Code.has(access, ACC_STATIC | ACC_FINAL)) {
      constants.add(self + "." + name + descriptor);
    }
    return null;
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String method, String type, String signature, String[] exceptions) {
    return new MethodVisitor(api) {
      @Override
      public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
        found |=
            (descriptor.endsWith(UPDATER) || descriptor.endsWith(VAR_HANDLE))
                && !constants.contains(owner + "." + name + descriptor);
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String descriptor, boolean isInterface) {
        boolean isUpdater = descriptor.endsWith(UPDATER);
        if (name.equals(isUpdater ? "newUpdater" : "findVarHandle")) {
          found |= !Code.has(access, ACC_STATIC);
        } else {
          // Another class's getter.
          found |= (isUpdater || descriptor.endsWith("()" + VAR_HANDLE)) && !owner.equals(self);
        }
      }
    };
  }
}
