package io.github.fastfields.transformers;

import java.nio.charset.StandardCharsets;
import org.objectweb.asm.ClassReader;

/** Answers questions about a class file's constant pool, far more cheaply than parsing its code. */
public final class ClassScan {
  private static final int CLASS = 7;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;

  private final byte[] bytes;
  private final ClassReader reader;

  ClassScan(byte[] bytes, ClassReader reader) {
    this.bytes = bytes;
    this.reader = reader;
  }

  /** A name in the form that the questions here take. Keep it in a constant. */
  public static byte[] name(String ascii) {
    return ascii.getBytes(StandardCharsets.US_ASCII);
  }

  /** For questions that this class does not answer. */
  public ClassReader reader() {
    return reader;
  }

  /** Whether the class has a constant for this class, as it must to use one of its members. */
  public boolean namesClass(byte[] internalName) {
    for (int item = 1; item < reader.getItemCount(); item++) {
      if (tag(item) == CLASS && textIs(reader.getItem(item), internalName)) {
        return true;
      }
    }
    return false;
  }

  /** The index of the next constant after {@code after} for a method of this name, or 0. */
  public int nextMethodNamed(byte[] name, int after) {
    for (int item = after + 1; item < reader.getItemCount(); item++) {
      int tag = tag(item);
      if (tag == METHOD || tag == INTERFACE_METHOD) {
        int nameAndType = reader.readUnsignedShort(reader.getItem(item) + 2);
        if (textIs(reader.getItem(nameAndType), name)) {
          return item;
        }
      }
    }
    return 0;
  }

  private int tag(int item) {
    int offset = reader.getItem(item);
    // The slot after a long or a double is empty.
    return offset == 0 ? 0 : bytes[offset - 1];
  }

  /** Whether the text constant whose index stands at {@code offset} is {@code expected}. */
  private boolean textIs(int offset, byte[] expected) {
    int text = reader.getItem(reader.readUnsignedShort(offset));
    if (reader.readUnsignedShort(text) != expected.length) {
      return false;
    }
    for (int i = expected.length - 1; i >= 0; i--) {
      if (bytes[text + 2 + i] != expected[i]) {
        return false;
      }
    }
    return true;
  }
}
