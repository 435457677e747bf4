package io.github.fastfields.offline.inspect;

import java.nio.charset.StandardCharsets;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** A class's constant pool, which rules out most classes before their code is parsed. */
final class Constants {
  private static final int TEXT = 1;
  private static final int CLASS = 7;
  private static final int STRING = 8;

  private final byte[] bytes;
  private final ClassReader reader;
  private final Set<String> classes = new HashSet<>();
  private final Set<String> strings = new HashSet<>();
  private final ClassNode node = new ClassNode();

  Constants(byte[] bytes) {
    this.bytes = bytes;
    reader = new ClassReader(bytes);
    char[] buffer = new char[reader.getMaxStringLength()];
    for (int item = 1; item < reader.getItemCount(); item++) {
      int tag = tag(item);
      if (tag == CLASS || tag == STRING) {
        (tag == CLASS ? classes : strings).add(reader.readUTF8(reader.getItem(item), buffer));
      }
    }
  }

  private int tag(int item) {
    int offset = reader.getItem(item);
    // The slot after a long or a double is empty.
    return offset == 0 ? 0 : bytes[offset - 1];
  }

  Set<String> classes() {
    return classes;
  }

  Set<String> strings() {
    return strings;
  }

  /** Whether a name, a descriptor or a string is exactly this. */
  boolean has(String ascii) {
    for (int item = 1; item < reader.getItemCount(); item++) {
      int at = reader.getItem(item);
      if (tag(item) == TEXT
          && reader.readUnsignedShort(at) == ascii.length()
          && new String(bytes, at + 2, ascii.length(), StandardCharsets.US_ASCII).equals(ascii)) {
        return true;
      }
    }
    return false;
  }

  String className() {
    return reader.getClassName();
  }

  /** The parsed class, without line numbers or frames. */
  ClassNode node() {
    if (node.name == null) {
      reader.accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
    }
    return node;
  }
}
