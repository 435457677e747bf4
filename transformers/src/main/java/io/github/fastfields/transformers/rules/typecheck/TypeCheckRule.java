package io.github.fastfields.transformers.rules.typecheck;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LDC;

import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Rule;

/**
 * Turns an exact class test into an instance test, where that cannot change what the code does:
 *
 * <pre>{@code
 * if (o == null || o.getClass() != tclass) fullCheck(o);  // does nothing for any tclass instance
 * return o.getClass() == c || c.isInstance(o);
 * return o.getClass() == SomeFinalClass.class;
 * }</pre>
 */
public final class TypeCheckRule implements Rule {
  private static final byte[] GET_CLASS = ClassScan.name("getClass");
  private static final byte[] IS_INSTANCE = ClassScan.name("isInstance");
  private static final byte[] IS_ASSIGNABLE = ClassScan.name("isAssignableFrom");
  private static final byte[] CAST = ClassScan.name("cast");
  private static final byte[] EQUALS = ClassScan.name("equals");
  private static final byte[] ARE_EQUAL = ClassScan.name("areEqual");
  private static final int LDC_W = 19;
  private static final int ASTORE_0 = 75;

  /** The bytes that the other operand may take, as in {@code outer.checker.tclass}. */
  private static final int REACH = 10;

  /** Nearly every class with an {@code equals} calls {@code getClass}, so this reads the code. */
  @Override
  public boolean mayApply(ClassScan scan) {
    for (int item = scan.nextMethodNamed(GET_CLASS, 0);
        item != 0;
        item = scan.nextMethodNamed(GET_CLASS, item)) {
      // Since 18, javac calls it on an interface as that interface's method.
      int opcode = scan.isInterfaceMethod(item) ? INVOKEINTERFACE : INVOKEVIRTUAL;
      int previous = -REACH;
      for (int at = scan.nextInstruction(opcode, item, 0);
          at != 0;
          at = scan.nextInstruction(opcode, item, at)) {
        if (isCandidate(scan, at, at - previous < REACH)) {
          return true;
        }
        previous = at;
      }
    }
    return false;
  }

  private static boolean isCandidate(ClassScan scan, int call, boolean followsAnother) {
    int end = call + (scan.byteAt(call) == INVOKEINTERFACE ? 5 : 3);
    int compared = end;
    while (!comparesAt(scan, compared)) {
      if (++compared > end + REACH) {
        return false;
      }
    }
    if (followsAnother && (scan.reader().getAccess() & ACC_FINAL) != 0) {
      return true;
    }
    for (int at = compared == end ? call - REACH : end; at < compared; at++) {
      if ((scan.byteAt(at) == LDC && scan.isClass(scan.byteAt(at + 1)))
          || (scan.byteAt(at) == LDC_W && scan.isClass(indexAt(scan, at + 1)))) {
        return true;
      }
    }
    return !followsAnother
        && (scan.nextMethodNamed(IS_INSTANCE, 0) != 0
            || scan.nextMethodNamed(CAST, 0) != 0
            || scan.nextMethodNamed(IS_ASSIGNABLE, 0) != 0);
  }

  private static boolean comparesAt(ClassScan scan, int at) {
    int opcode = scan.byteAt(at);
    if (opcode == INVOKEVIRTUAL || opcode == INVOKESTATIC) {
      int method = indexAt(scan, at + 1);
      return scan.isMemberNamed(method, EQUALS) || scan.isMemberNamed(method, ARE_EQUAL);
    }
    // Scala's == starts: astore, dup, ifnonnull.
    int dup = opcode == ASTORE ? at + 2 : opcode >= ASTORE_0 && opcode < ASTORE_0 + 4 ? at + 1 : -1;
    return opcode == IF_ACMPEQ
        || opcode == IF_ACMPNE
        || (scan.byteAt(dup) == DUP && scan.byteAt(dup + 1) == IFNONNULL);
  }

  private static int indexAt(ClassScan scan, int at) {
    return scan.byteAt(at + 1) < 0 ? 0 : scan.reader().readUnsignedShort(at);
  }

  @Override
  public void apply(ClassEdit edit) {
    new TypeChecks(edit).rewrite();
  }
}
