package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;

import io.github.fastfields.transformers.spi.ClassScan;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Looks for a method that compares a {@code getClass()} and then may make an instance test. Nearly
 * every {@code equals} compares classes, so a look at the constants alone would have most value
 * classes parsed and analysed for nothing.
 */
final class ClassTestScan extends MethodVisitor {
  private static final byte[] GET_CLASS = ClassScan.name("getClass");
  private static final List<String> INSTANCE_TESTS =
      List.of("isInstance", "isAssignableFrom", "cast");

  private final ClassScan scan;
  private final List<String> literals = new ArrayList<>();
  private boolean compares;
  private boolean found;

  private ClassTestScan(ClassScan scan) {
    super(Opcodes.ASM9);
    this.scan = scan;
  }

  static boolean findsCandidate(ClassScan scan) {
    ClassTestScan visitor = new ClassTestScan(scan);
    scan.visitCallersOf(GET_CLASS, visitor);
    return visitor.found;
  }

  @Override
  public void visitCode() {
    compares = false;
    literals.clear();
  }

  @Override
  public void visitJumpInsn(int opcode, Label label) {
    compares |= opcode == IF_ACMPEQ || opcode == IF_ACMPNE;
  }

  @Override
  public void visitLdcInsn(Object value) {
    if (value instanceof Type literal) {
      literals.add(literal.getInternalName());
    }
  }

  @Override
  public void visitTypeInsn(int opcode, String type) {
    found |= compares && literals.contains(type);
  }

  @Override
  public void visitMethodInsn(
      int opcode, String owner, String name, String descriptor, boolean isInterface) {
    boolean isHelper = owner.equals(scan.reader().getClassName());
    found |= compares && (INSTANCE_TESTS.contains(name) || (isHelper && anyMethodTestsInstance()));
    compares |= name.equals("equals") || name.equals("areEqual");
  }

  private boolean anyMethodTestsInstance() {
    for (String literal : literals) {
      if (scan.hasTypeTest(literal)) {
        return true;
      }
    }
    for (String test : INSTANCE_TESTS) {
      if (scan.nextMethodNamed(ClassScan.name(test), 0) != 0) {
        return true;
      }
    }
    return false;
  }
}
