package io.github.fastfields.transformers.rules.typecheck;

import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.DSTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.FLOAD;
import static org.objectweb.asm.Opcodes.FSTORE;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.IINC;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INSTANCEOF;
import static org.objectweb.asm.Opcodes.INVOKEDYNAMIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.LDC;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.MULTIANEWARRAY;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.RET;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.SIPUSH;

import io.github.fastfields.transformers.spi.ClassScan;

/**
 * Looks in a class's raw bytes for a {@code getClass()} that is compared, and is followed by an
 * instance test where the classes differ. Nearly every {@code equals} compares classes, so a look
 * at the constants alone would have most value classes parsed for nothing.
 */
final class ClassTestScan {
  /** How many instructions into the slow path its instance test, or its helper, is looked for. */
  static final int LOOK_AHEAD = 12;

  /** The bytes that the other operand may take, as in {@code outer.checker.tclass}. */
  private static final int REACH = 10;

  private static final byte[] GET_CLASS = ClassScan.name("getClass");
  private static final byte[] IS_INSTANCE = ClassScan.name("isInstance");
  private static final byte[] IS_ASSIGNABLE = ClassScan.name("isAssignableFrom");
  private static final byte[] CAST = ClassScan.name("cast");
  private static final byte[] EQUALS = ClassScan.name("equals");
  private static final byte[] ARE_EQUAL = ClassScan.name("areEqual");

  // Opcodes that ASM's tree does not have.
  private static final int LDC_W = 19;
  private static final int LDC2_W = 20;
  private static final int ASTORE_0 = 75;
  private static final int ASTORE_3 = 78;

  /** In scalac's {@code ==}: dup, ifnonnull, pop, aload and ifnull, before a goto if different. */
  private static final int SCALA_PRELUDE = 5;

  private final ClassScan scan;
  private final int call;
  private int comparison;

  private ClassTestScan(ClassScan scan, int call) {
    this.scan = scan;
    this.call = call;
  }

  static boolean findsCandidate(ClassScan scan) {
    for (int item = scan.nextMethodNamed(GET_CLASS, 0);
        item != 0;
        item = scan.nextMethodNamed(GET_CLASS, item)) {
      // Since 18, javac calls it on an interface as that interface's method.
      int opcode = scan.isInterfaceMethod(item) ? INVOKEINTERFACE : INVOKEVIRTUAL;
      for (int at = scan.nextInstruction(opcode, item, 0);
          at != 0;
          at = scan.nextInstruction(opcode, item, at)) {
        if (new ClassTestScan(scan, at).isCandidate()) {
          return true;
        }
      }
    }
    return false;
  }

  private boolean isCandidate() {
    int end = next(call);
    for (comparison = end; comparison <= end + REACH; comparison = next(comparison)) {
      int different = whenDifferent(comparison);
      if (different != 0) {
        return leadsToInstanceTest(different);
      }
    }
    return false;
  }

  /** Where control goes if a comparison finds a difference, or 0 for any other instruction. */
  private int whenDifferent(int at) {
    int opcode = scan.byteAt(at);
    int next = next(at);
    if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE) {
      return opcode == IF_ACMPEQ ? next : target(at);
    } else if (calls(at, EQUALS) || calls(at, ARE_EQUAL)) {
      return scan.byteAt(next) == IFEQ ? target(next) : next;
    }
    boolean stores = opcode == ASTORE || (opcode >= ASTORE_0 && opcode <= ASTORE_3);
    if (!stores || scan.byteAt(next) != DUP || scan.byteAt(next + 1) != IFNONNULL) {
      return 0;
    }
    for (int skipped = 0; skipped < SCALA_PRELUDE; skipped++) {
      next = next(next);
    }
    return next;
  }

  private boolean leadsToInstanceTest(int from) {
    int at = from;
    // One more for the jump on the result of equals.
    for (int ahead = 0; ahead <= LOOK_AHEAD; ahead++, at = next(at)) {
      at = scan.byteAt(at) == GOTO ? target(at) : at;
      int opcode = scan.byteAt(at);
      if (opcode == ATHROW || (opcode >= IRETURN && opcode <= RETURN)) {
        return false;
      } else if (calls(at, IS_INSTANCE)
          || calls(at, CAST)
          || calls(at, IS_ASSIGNABLE)
          || ((opcode == INSTANCEOF || opcode == CHECKCAST) && testsLiteral(operand(at)))) {
        return true;
      } else if (isCall(at) && scan.isOwnMethod(operand(at)) && hasInstanceTestAnywhere()) {
        return true;
      }
    }
    return false;
  }

  private boolean hasInstanceTestAnywhere() {
    for (int at = call - REACH; at < comparison; at++) {
      int type = literalAt(at);
      if (type != 0
          && (scan.nextInstruction(INSTANCEOF, type, 0) != 0
              || scan.nextInstruction(CHECKCAST, type, 0) != 0)) {
        return true;
      }
    }
    return scan.nextMethodNamed(IS_INSTANCE, 0) != 0
        || scan.nextMethodNamed(IS_ASSIGNABLE, 0) != 0
        || scan.nextMethodNamed(CAST, 0) != 0;
  }

  /** Code cannot be decoded backwards, so each byte before the call is tried as an opcode. */
  private boolean testsLiteral(int type) {
    for (int at = call - REACH; at < comparison; at++) {
      if (literalAt(at) == type) {
        return true;
      }
    }
    return false;
  }

  /** The class constant that an instruction loads, or 0. */
  private int literalAt(int at) {
    int opcode = scan.byteAt(at);
    int item = opcode == LDC ? scan.byteAt(at + 1) : opcode == LDC_W ? operand(at) : 0;
    return item > 0 && scan.isClass(item) ? item : 0;
  }

  private boolean isCall(int at) {
    return scan.byteAt(at) >= INVOKEVIRTUAL && scan.byteAt(at) <= INVOKEINTERFACE;
  }

  private boolean calls(int at, byte[] name) {
    return isCall(at) && scan.isMemberNamed(operand(at), name);
  }

  private int operand(int at) {
    return scan.byteAt(at + 2) < 0 ? 0 : scan.reader().readUnsignedShort(at + 1);
  }

  private int target(int jump) {
    return jump + (short) operand(jump);
  }

  /** Wrong after a switch or a {@code wide}, past which no test can be proved anyway. */
  private int next(int at) {
    int opcode = scan.byteAt(at);
    return at
        + switch (opcode) {
          case BIPUSH,
              LDC,
              RET,
              NEWARRAY,
              ILOAD,
              LLOAD,
              FLOAD,
              DLOAD,
              ALOAD,
              ISTORE,
              LSTORE,
              FSTORE,
              DSTORE,
              ASTORE ->
              2;
          case SIPUSH,
              LDC_W,
              LDC2_W,
              IINC,
              NEW,
              ANEWARRAY,
              CHECKCAST,
              INSTANCEOF,
              IFNULL,
              IFNONNULL ->
              3;
          case MULTIANEWARRAY -> 4;
          case INVOKEINTERFACE, INVOKEDYNAMIC -> 5;
          default ->
              (opcode >= IFEQ && opcode <= JSR) || (opcode >= GETSTATIC && opcode <= INVOKESTATIC)
                  ? 3
                  : 1;
        };
  }
}
