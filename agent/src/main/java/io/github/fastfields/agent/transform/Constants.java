package io.github.fastfields.agent.transform;

/**
 * A class file's constant pool (JVMS 4.4), for the first stage, which cannot afford to load ASM. A
 * malformed file ends in an {@link IndexOutOfBoundsException} or {@link IllegalArgumentException}.
 */
final class Constants {
  static final int TEXT = 1;
  static final int CLASS = 7;
  static final int METHOD = 10;
  static final int INTERFACE_METHOD = 11;

  private static final int COUNT_AT = 8;

  final byte[] bytes;

  /** Where each constant's tag is. It is 0 for the unused indices. */
  final int[] starts;

  /** Where the rest of the class file begins. */
  final int end;

  Constants(byte[] bytes) {
    this.bytes = bytes;
    starts = new int[twoBytes(COUNT_AT)];
    int at = COUNT_AT + 2;
    for (int index = 1; index < starts.length; index++) {
      starts[index] = at;
      switch (bytes[at]) {
        case TEXT -> at += 3 + ((bytes[at + 1] & 0xFF) << 8 | (bytes[at + 2] & 0xFF));
        case CLASS, 8, 16, 19, 20 -> at += 3;
        case 15 -> at += 4;
        case 3, 4, 9, METHOD, INTERFACE_METHOD, 12, 17, 18 -> at += 5;
        case 5, 6 -> {
          // A long or a double, which takes two indices.
          at += 9;
          index++;
        }
        default -> throw new IllegalArgumentException("unknown constant");
      }
    }
    end = at;
  }

  int twoBytes(int at) {
    return (bytes[at] & 0xFF) << 8 | (bytes[at + 1] & 0xFF);
  }

  int fourBytes(int at) {
    return twoBytes(at) << 16 | twoBytes(at + 2);
  }

  /** 0 for a number that is no constant's index. */
  int tag(int index) {
    return index < starts.length && starts[index] != 0 ? bytes[starts[index]] : 0;
  }

  boolean textIs(int index, String ascii) {
    return twoBytes(starts[index] + 1) == ascii.length() && textEndsWith(index, ascii);
  }

  boolean textEndsWith(int index, String ascii) {
    int start = starts[index] + 3;
    int at = start + twoBytes(start - 2) - ascii.length();
    for (int i = 0; i < ascii.length(); i++) {
      if (at < start || bytes[at + i] != ascii.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** Whether a number, which need not be an index at all, stands for a method of this name. */
  boolean isMethodNamed(int index, String ascii) {
    int tag = tag(index);
    return (tag == METHOD || tag == INTERFACE_METHOD)
        && textIs(twoBytes(starts[twoBytes(starts[index] + 3)] + 1), ascii);
  }
}
