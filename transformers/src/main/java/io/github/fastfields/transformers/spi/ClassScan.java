package io.github.fastfields.transformers.spi;

import io.github.fastfields.transformers.analysis.AnyVersionReader;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Answers questions about a class file, most of them far more cheaply than by parsing its code. */
public final class ClassScan {
  private static final int TEXT = 1;
  private static final int CLASS = 7;
  private static final int STRING = 8;
  private static final int FIELD = 9;
  private static final int INTERFACE_METHOD = 11;

  private final byte[] bytes;
  private final ClassReader reader;
  private @Nullable Set<String> classes;
  private @Nullable Set<String> strings;
  private @Nullable ClassNode node;

  public ClassScan(byte[] bytes) {
    this(bytes, new AnyVersionReader(bytes));
  }

  public ClassScan(byte[] bytes, ClassReader reader) {
    this.bytes = bytes;
    this.reader = reader;
  }

  /** A text in the form that {@link #descriptorEndsWith} takes. */
  public static byte[] name(String ascii) {
    return ascii.getBytes(StandardCharsets.US_ASCII);
  }

  /** For questions that this class does not answer. */
  public ClassReader reader() {
    return reader;
  }

  /** The parsed class, without line numbers or frames, for when the constants do not settle it. */
  public ClassNode node() {
    if (node == null) {
      node = new ClassNode();
      accept(node);
    }
    return node;
  }

  /** The internal names of all class constants. */
  public Set<String> classes() {
    if (classes == null) {
      classes = textsOf(CLASS);
    }
    return classes;
  }

  /** All string literals. */
  public Set<String> strings() {
    if (strings == null) {
      strings = textsOf(STRING);
    }
    return strings;
  }

  private Set<String> textsOf(int tag) {
    Set<String> texts = new HashSet<>();
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      if (tag(item) == tag) {
        texts.add(reader.readUTF8(reader.getItem(item), buffer));
      }
    }
    return texts;
  }

  /** Whether a name, a descriptor or a string is exactly this. */
  public boolean hasText(String ascii) {
    return hasText(name(ascii), true);
  }

  public boolean hasTextEndingIn(String ascii) {
    return hasText(name(ascii), false);
  }

  private boolean hasText(byte[] ending, boolean whole) {
    byte last = ending[ending.length - 1];
    for (int item = reader.getItemCount() - 1; item > 0; item--) {
      // This loop runs on every class, so the length and one byte decide which text is worth a
      // call.
      int at = reader.getItem(item);
      int length =
          at == 0 || bytes[at - 1] != TEXT ? 0 : (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
      if ((whole ? length == ending.length : length > 0)
          && bytes[at + 1 + length] == last
          && textEndsWith(item, ending)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the class has a constant for this class, as it must to use one of its members. */
  public boolean namesClass(String internalName) {
    return hasText(internalName) && classes().contains(internalName);
  }

  /**
   * Whether some bytes past the constant pool read as a {@code new} of one of these classes. Not
   * all need be code.
   */
  public boolean mayCreate(Set<String> internalNames) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int at = reader.header; at < bytes.length - 2; at++) {
      int item = bytes[at] == (byte) Opcodes.NEW ? reader.readUnsignedShort(at + 1) : 0;
      if (item != 0
          && item < reader.getItemCount()
          && tag(item) == CLASS
          && internalNames.contains(reader.readClass(at + 1, buffer))) {
        return true;
      }
    }
    return false;
  }

  /** Decodes the class without building a tree, and without line numbers or frames. */
  public void accept(ClassVisitor visitor) {
    reader.accept(visitor, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  /** How many bytes past the constant pool have the value of an opcode. Not all need be code. */
  public int countPastConstants(int opcode) {
    int count = 0;
    for (int at = reader.header; at < bytes.length; at++) {
      count += bytes[at] == (byte) opcode ? 1 : 0;
    }
    return count;
  }

  /** The index of the next constant after {@code after} for a field or a method, or 0. */
  public int nextMember(int after) {
    for (int item = after + 1, count = reader.getItemCount(); item < count; item++) {
      if (tag(item) >= FIELD && tag(item) <= INTERFACE_METHOD) {
        return item;
      }
    }
    return 0;
  }

  /** Whether the descriptor of a field or method constant ends in the given text. */
  public boolean descriptorEndsWith(int member, byte[] suffix) {
    return textEndsWith(reader.readUnsignedShort(nameAndType(member) + 2), suffix);
  }

  private boolean textEndsWith(int item, byte[] suffix) {
    int text = reader.getItem(item);
    int start = text + 2 + reader.readUnsignedShort(text) - suffix.length;
    if (start < text + 2) {
      return false;
    }
    for (int i = suffix.length - 1; i >= 0; i--) {
      if (bytes[start + i] != suffix[i]) {
        return false;
      }
    }
    return true;
  }

  /** The offset of a field or method constant's name index, which its descriptor index follows. */
  public int nameAndType(int member) {
    return reader.getItem(reader.readUnsignedShort(reader.getItem(member) + 2));
  }

  private int tag(int item) {
    int offset = reader.getItem(item);
    // The slot after a long or a double is empty.
    return offset == 0 ? 0 : bytes[offset - 1];
  }
}
