package io.github.fastfields.transformers.spi;

import io.github.fastfields.transformers.analysis.AnyVersionReader;
import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/** Answers questions about a class file's constant pool, far more cheaply than parsing its code. */
public final class ClassScan {
  private static final int TEXT = 1;
  private static final int CLASS = 7;
  private static final int STRING = 8;
  private static final int FIELD = 9;
  private static final int METHOD = 10;
  private static final int INTERFACE_METHOD = 11;

  /** How many of the last bytes of a text go into {@link #endings}. */
  private static final int ENDING = 8;

  private final byte[] bytes;
  private final ClassReader reader;

  /** A Bloom filter of how the text constants end, so that most questions need no second pass. */
  private final long[] endings = new long[64];

  private @Nullable Set<String> classes;
  private @Nullable Set<String> strings;
  private @Nullable ClassNode node;

  public ClassScan(byte[] bytes) {
    this(bytes, new AnyVersionReader(bytes));
  }

  public ClassScan(byte[] bytes, ClassReader reader) {
    this.bytes = bytes;
    this.reader = reader;
    for (int item = reader.getItemCount() - 1; item > 0; item--) {
      int at = reader.getItem(item);
      if (at != 0 && bytes[at - 1] == TEXT) {
        int hash = hashOfEnding(bytes, at + 2 + ((bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF)));
        endings[hash >> 6] |= 1L << hash;
      }
    }
  }

  /** Twelve bits. For a shorter text it takes in other bytes, which does no harm. */
  private static int hashOfEnding(byte[] text, int end) {
    return (text[end - 1] + 7 * text[end - 3] + 61 * text[end - 5] + 509 * text[end - ENDING])
        & 0xFFF;
  }

  /** False only if no name, descriptor or string of the class ends so. Takes constant time. */
  public boolean mayHaveTextEndingIn(byte[] suffix) {
    if (suffix.length < ENDING) {
      return true;
    }
    int hash = hashOfEnding(suffix, suffix.length);
    return (endings[hash >> 6] & (1L << hash)) != 0;
  }

  /** A name in the form that the questions here take. Keep it in a constant. */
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
      reader.accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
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
    byte[] expected = name(ascii);
    for (int item = 1; item < reader.getItemCount(); item++) {
      if (tag(item) == TEXT && textAtIs(reader.getItem(item), expected)) {
        return true;
      }
    }
    return false;
  }

  /** Whether the class has a constant for this class, as it must to use one of its members. */
  public boolean namesClass(byte[] internalName) {
    return indexOfClass(internalName) != 0;
  }

  /** The index of the constant for a class, or 0. */
  public int indexOfClass(byte[] internalName) {
    if (!mayHaveTextEndingIn(internalName)) {
      return 0;
    }
    for (int item = 1; item < reader.getItemCount(); item++) {
      if (tag(item) == CLASS && textIs(reader.getItem(item), internalName)) {
        return item;
      }
    }
    return 0;
  }

  /** Whether an instance method or a constructor seems to have the given instruction. */
  public boolean isInInstanceMethod(int opcode, int item) {
    int offset = firstMethod();
    int at = 0;
    for (int left = reader.readUnsignedShort(offset - 2); left > 0; left--) {
      at = at > offset ? at : nextInstruction(opcode, item, offset);
      if (at == 0) {
        return false;
      }
      int end = skipMember(offset);
      if (at < end && (reader.readUnsignedShort(offset) & Opcodes.ACC_STATIC) == 0) {
        return true;
      }
      offset = end;
    }
    return false;
  }

  /** Whether any method seems to have an {@code instanceof} or a cast of this class. */
  public boolean hasTypeTest(String internalName) {
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      if (tag(item) == CLASS
          && internalName.equals(reader.readUTF8(reader.getItem(item), buffer))
          && (nextInstruction(Opcodes.INSTANCEOF, item, 0) != 0
              || nextInstruction(Opcodes.CHECKCAST, item, 0) != 0)) {
        return true;
      }
    }
    return false;
  }

  /** Decodes the methods that seem to call a method of this name on an object, and no others. */
  public void visitCallersOf(byte[] name, MethodVisitor visitor) {
    TreeSet<Integer> calls = new TreeSet<>();
    for (int item = nextMethodNamed(name, 0); item != 0; item = nextMethodNamed(name, item)) {
      int opcode = tag(item) == INTERFACE_METHOD ? Opcodes.INVOKEINTERFACE : Opcodes.INVOKEVIRTUAL;
      for (int at = nextInstruction(opcode, item, 0);
          at != 0;
          at = nextInstruction(opcode, item, at)) {
        calls.add(at);
      }
    }
    if (calls.isEmpty()) {
      return;
    }
    ClassVisitor chooser =
        new ClassVisitor(Opcodes.ASM9) {
          private int end = firstMethod();

          @Override
          public @Nullable MethodVisitor visitMethod(
              int access, String method, String descriptor, String signature, String[] exceptions) {
            int start = end;
            end = skipMember(start);
            return calls.subSet(start, end).isEmpty() ? null : visitor;
          }
        };
    reader.accept(chooser, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
  }

  private int firstMethod() {
    int offset = fieldTable() + 2;
    for (int left = reader.readUnsignedShort(offset - 2); left > 0; left--) {
      offset = skipMember(offset);
    }
    return offset + 2;
  }

  public boolean declaresMethod(byte[] name) {
    int offset = firstMethod();
    for (int left = reader.readUnsignedShort(offset - 2); left > 0; left--) {
      if (textIs(offset + 2, name)) {
        return true;
      }
      offset = skipMember(offset);
    }
    return false;
  }

  /** How many bytes past the constant pool have the value of an opcode. Not all need be code. */
  public int countPastConstants(int opcode) {
    int count = 0;
    for (int at = reader.header; at < bytes.length; at++) {
      count += bytes[at] == (byte) opcode ? 1 : 0;
    }
    return count;
  }

  /** The index of the next constant after {@code after} for a method of this name, or 0. */
  public int nextMethodNamed(byte[] name, int after) {
    if (!mayHaveTextEndingIn(name)) {
      return 0;
    }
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

  /** The index of the next constant after {@code after} for a field or a method, or 0. */
  public int nextMember(int after) {
    for (int item = after + 1, count = reader.getItemCount(); item < count; item++) {
      int offset = reader.getItem(item);
      if (offset != 0 && bytes[offset - 1] >= FIELD && bytes[offset - 1] <= INTERFACE_METHOD) {
        return item;
      }
    }
    return 0;
  }

  /** Whether the descriptor of a field or method constant ends in the given text. */
  public boolean descriptorEndsWith(int member, byte[] suffix) {
    return textEndsWith(nameAndType(member) + 2, suffix);
  }

  /** Whether the text constant whose index stands at {@code offset} ends in {@code suffix}. */
  private boolean textEndsWith(int offset, byte[] suffix) {
    int text = reader.getItem(reader.readUnsignedShort(offset));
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

  /** Whether a field or method constant has the given name. */
  public boolean isMemberNamed(int item, byte[] name) {
    return textIs(nameAndType(item), name);
  }

  public boolean isField(int item) {
    return tag(item) == FIELD;
  }

  /** Whether a field or method constant is named on the scanned class itself. */
  public boolean isOwn(int member) {
    return reader.readUnsignedShort(reader.getItem(member))
        == reader.readUnsignedShort(reader.header + 2);
  }

  /** The offset of a field or method constant's name index, which its descriptor index follows. */
  public int nameAndType(int member) {
    return reader.getItem(reader.readUnsignedShort(reader.getItem(member) + 2));
  }

  /** The offset of the count of fields. The fields follow it, and then the methods in like form. */
  public int fieldTable() {
    return reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
  }

  /** The offset just past the field or method that starts at {@code offset}. */
  public int skipMember(int offset) {
    int end = offset + 8;
    for (int left = reader.readUnsignedShort(offset + 6); left > 0; left--) {
      end += 6 + reader.readInt(end + 2);
    }
    return end;
  }

  /**
   * The next offset after {@code after} and past the constant pool whose three bytes read as the
   * given instruction, or 0. Other data may happen to read the same.
   */
  public int nextInstruction(int opcode, int item, int after) {
    byte[] file = bytes;
    for (int at = Math.max(after + 1, reader.header), end = file.length - 2; at < end; at++) {
      if (file[at] == (byte) opcode && reader.readUnsignedShort(at + 1) == item) {
        return at;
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
    return textAtIs(reader.getItem(reader.readUnsignedShort(offset)), expected);
  }

  private boolean textAtIs(int text, byte[] expected) {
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
