package io.github.fastfields.agent.transform;

import static org.objectweb.asm.Opcodes.IFNONNULL;
import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.LDC;

/**
 * Rules out nearly every class for the default rules, without loading them or ASM. It passes each
 * class in which they would find a site, and a few more.
 */
public final class Prefilter {
  private static final int LDC_W = 19;

  /** How many bytes from a call of {@code getClass} its comparison and its operand may lie. */
  private static final int REACH = 16;

  private Prefilter() {}

  /** True for a malformed class too, so that the engine can report it. */
  public static boolean passes(byte[] bytes) {
    try {
      return passes(new Constants(bytes));
    } catch (IndexOutOfBoundsException | IllegalArgumentException malformed) {
      return true;
    }
  }

  private static boolean passes(Constants pool) {
    byte[] bytes = pool.bytes;
    boolean getsClass = false;
    boolean testsInstances = false;
    for (int index = 1; index < pool.starts.length; index++) {
      int at = pool.starts[index];
      if (at == 0 || bytes[at] != Constants.TEXT) {
        continue;
      }
      // This loop runs interpreted at first, so one byte decides which text is worth a call.
      int length = (bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF);
      switch (bytes[at + 1 + length]) {
        case 'e' -> {
          if (pool.textEndsWith(index, "/VarHandle;")) {
            return true;
          }
        }
        case 'r' -> {
          if (pool.textEndsWith(index, "FieldUpdater;")) {
            return true;
          }
        }
        case 'f' -> {
          if (pool.textIs(index, "sun/misc/Unsafe")) {
            return true;
          }
        }
        case 's' -> {
          getsClass |= pool.textIs(index, "getClass");
          testsInstances |= pool.textIs(index, "cast");
        }
        case 'c' -> testsInstances |= pool.textIs(index, "isInstance");
        case 'o' -> testsInstances |= pool.textIs(index, "isAssignableFrom");
        default -> {}
      }
    }
    return getsClass && comparesClasses(pool, testsInstances);
  }

  /**
   * For the rule {@code type-check}. Code is not decoded: each byte is tried as an opcode, and a
   * false match only lets a class pass.
   */
  private static boolean comparesClasses(Constants pool, boolean testsInstances) {
    byte[] bytes = pool.bytes;
    for (int at = pool.end; at < bytes.length - 2; at++) {
      if ((bytes[at] == (byte) INVOKEVIRTUAL || bytes[at] == (byte) INVOKEINTERFACE)
          && pool.isMethodNamed(pool.twoBytes(at + 1), "getClass")
          && isCompared(pool, at)
          && (testsInstances || isNearClassLiteral(pool, at))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isCompared(Constants pool, int call) {
    for (int at = call + 3; at <= call + REACH && at < pool.bytes.length - 2; at++) {
      int opcode = pool.bytes[at] & 0xFF;
      // Scala's == begins with a null check, and Kotlin's calls areEqual.
      if (opcode == IF_ACMPEQ || opcode == IF_ACMPNE || opcode == IFNONNULL) {
        return true;
      }
      if (opcode >= INVOKEVIRTUAL
          && opcode <= INVOKEINTERFACE
          && pool.isMethodNamed(pool.twoBytes(at + 1), "equals")) {
        return true;
      }
      if (opcode == INVOKESTATIC && pool.isMethodNamed(pool.twoBytes(at + 1), "areEqual")) {
        return true;
      }
    }
    return false;
  }

  private static boolean isNearClassLiteral(Constants pool, int call) {
    for (int at = call - REACH; at <= call + REACH && at < pool.bytes.length - 2; at++) {
      int opcode = pool.bytes[at];
      int index =
          opcode == LDC ? pool.bytes[at + 1] & 0xFF : opcode == LDC_W ? pool.twoBytes(at + 1) : 0;
      if (pool.tag(index) == Constants.CLASS) {
        return true;
      }
    }
    return false;
  }
}
