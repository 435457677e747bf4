package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INSTANCEOF;

import io.github.fastfields.transformers.spi.ClassScan;
import java.util.Collections;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Looks for a method that compares a {@code getClass()} and then may make an instance test. Nearly
 * every {@code equals} compares classes, so a look at the constants alone would have most value
 * classes parsed and analysed for nothing.
 */
final class ClassTestScan extends ClassVisitor {
  private static final Set<String> INSTANCE_TESTS =
      Set.of("isInstance", "isAssignableFrom", "cast");

  /** Stands for the type of one of those calls, which may be any. */
  private static final String ANY = "";

  private final String self;

  /** The types that the class tests for anywhere, and those that a helper would have to. */
  private final Set<String> tested = new HashSet<>();

  private final Set<String> leftToHelpers = new HashSet<>();
  private boolean found;

  private ClassTestScan(String self) {
    super(Opcodes.ASM9);
    this.self = self;
  }

  static boolean findsCandidate(ClassScan scan) {
    if (!scan.hasText("getClass")) {
      return false;
    }
    ClassTestScan visitor = new ClassTestScan(scan.reader().getClassName());
    scan.accept(visitor);
    return visitor.found || !Collections.disjoint(visitor.tested, visitor.leftToHelpers);
  }

  @Override
  public MethodVisitor visitMethod(
      int access, String method, String type, String signature, String[] exceptions) {
    return new MethodVisitor(api) {
      private final Set<String> literals = new HashSet<>(Set.of(ANY));
      private boolean getsClass;
      private boolean compares;

      @Override
      public void visitJumpInsn(int opcode, Label label) {
        compares |= getsClass && (opcode == IF_ACMPEQ || opcode == IF_ACMPNE);
      }

      @Override
      public void visitLdcInsn(Object value) {
        if (value instanceof Type literal) {
          literals.add(literal.getInternalName());
        }
      }

      @Override
      public void visitTypeInsn(int opcode, String type) {
        if (opcode == INSTANCEOF || opcode == CHECKCAST) {
          test(type);
        }
      }

      @Override
      public void visitMethodInsn(
          int opcode, String owner, String name, String descriptor, boolean isInterface) {
        if (INSTANCE_TESTS.contains(name)) {
          test(ANY);
        } else if (compares && owner.equals(self)) {
          leftToHelpers.addAll(literals);
        }
        compares |= getsClass && (name.equals("equals") || name.equals("areEqual"));
        getsClass |= name.equals("getClass");
      }

      private void test(String type) {
        tested.add(type);
        found |= compares && literals.contains(type);
      }
    };
  }
}
