package io.github.fastfields.agent.transform;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.RETURN;

import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * The first stage's patch of {@code sun.misc.Unsafe}. From JDK 23, each method that accesses memory
 * first calls one check, which warns or refuses. This replaces the check's code with {@code
 * return}.
 */
final class UnsafeCheck {
  /** As many as there are in the runtime's tables, which a test holds them to. */
  static final int CHECKED_METHODS = 75;

  /** Those, the other deprecated members, and four methods that are to stay. */
  static final int PUBLIC_MEMBERS = 107;

  private static final String CHECK = "beforeMemoryAccess";

  /** In a Code attribute: its name, its length, the sizes of stack and locals, and of the code. */
  private static final int CODE_AT = 14;

  private static final int ATTRIBUTE_HEADER = 6;
  private static final int EMPTY_CODE_SIZE = CODE_AT + 5;

  private final Constants pool;
  private int publicMembers;
  private int checked;

  /** Where the check's Code attribute is. */
  private int check;

  private UnsafeCheck(Constants pool) {
    this.pool = pool;
  }

  /**
   * The class without its check, or null if that would not make every member work: the JDK has
   * removed some, or refuses them in another way. Only the engine can mend that.
   */
  static byte @Nullable [] removeFrom(byte[] bytes) {
    try {
      UnsafeCheck unsafe = new UnsafeCheck(new Constants(bytes));
      int interfaces = unsafe.pool.end + 6;
      int fields = interfaces + 2 + 2 * unsafe.pool.twoBytes(interfaces);
      unsafe.readMembers(unsafe.readMembers(fields));
      boolean isWhole = unsafe.publicMembers >= PUBLIC_MEMBERS && unsafe.checked >= CHECKED_METHODS;
      return isWhole && unsafe.check != 0 ? unsafe.withEmptyCheck() : null;
    } catch (IndexOutOfBoundsException | IllegalArgumentException newerFormat) {
      return null;
    }
  }

  /** Reads the table of fields or of methods, and returns where it ends. */
  private int readMembers(int table) {
    int at = table + 2;
    for (int members = pool.twoBytes(table); members > 0; members--) {
      publicMembers += (pool.twoBytes(at) & ACC_PUBLIC) == 0 ? 0 : 1;
      boolean isCheck =
          pool.textIs(pool.twoBytes(at + 2), CHECK) && pool.textIs(pool.twoBytes(at + 4), "()V");
      int attributes = pool.twoBytes(at + 6);
      for (at += 8; attributes > 0; attributes--) {
        if (pool.textIs(pool.twoBytes(at), "Code")) {
          check = isCheck ? at : check;
          checked += callsCheck(at) ? 1 : 0;
        }
        at += ATTRIBUTE_HEADER + pool.fourBytes(at + 2);
      }
    }
    return at;
  }

  private boolean callsCheck(int attribute) {
    int code = attribute + CODE_AT;
    for (int at = code, end = code + pool.fourBytes(code - 4) - 2; at < end; at++) {
      if (pool.bytes[at] == (byte) INVOKESTATIC
          && pool.isMethodNamed(pool.twoBytes(at + 1), CHECK)) {
        return true;
      }
    }
    return false;
  }

  private byte[] withEmptyCheck() {
    byte[] bytes = pool.bytes;
    int rest = check + ATTRIBUTE_HEADER + pool.fourBytes(check + 2);
    return ByteBuffer.allocate(check + EMPTY_CODE_SIZE + bytes.length - rest)
        .put(bytes, 0, check + 2)
        .putInt(EMPTY_CODE_SIZE - ATTRIBUTE_HEADER)
        .put(bytes, check + ATTRIBUTE_HEADER, 4) // The sizes of the stack and the locals.
        .putInt(1)
        .put((byte) RETURN)
        .putInt(0) // No exception handlers, and no attributes.
        .put(bytes, rest, bytes.length - rest)
        .array();
  }
}
