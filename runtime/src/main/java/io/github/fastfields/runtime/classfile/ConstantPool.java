package io.github.fastfields.runtime.classfile;

import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.Map;

/** The constants of a generated class. All of its names are ASCII. */
final class ConstantPool {
  static final int CLASS = 7;
  static final int STRING = 8;
  static final int FIELD = 9;
  static final int METHOD = 10;
  static final int INTERFACE_METHOD = 11;

  private static final int TEXT = 1;
  private static final int LONG = 5;
  private static final int NAME_AND_TYPE = 12;

  private final Bytes entries = new Bytes();
  private final Map<Object, Integer> indexes = new HashMap<>();
  private int count = 1;

  int text(String text) {
    Integer index = indexes.get(text);
    if (index != null) {
      return index;
    }
    entries.u1(TEXT).u2(text.length()).writeBytes(text.getBytes(StandardCharsets.ISO_8859_1));
    indexes.put(text, count);
    return count++;
  }

  /** A class or a string. */
  int named(int tag, String text) {
    int name = text(text);
    return pointer(tag, name, 0);
  }

  int member(int tag, String owner, String name, String descriptor) {
    return pointer(tag, named(CLASS, owner), pointer(NAME_AND_TYPE, text(name), text(descriptor)));
  }

  int number(long value) {
    entries.u1(LONG).u4((int) (value >> 32)).u4((int) value);
    count += 2;
    return count - 2;
  }

  private int pointer(int tag, int first, int second) {
    Long key = (long) tag << 32 | (long) first << 16 | second;
    Integer index = indexes.get(key);
    if (index != null) {
      return index;
    }
    entries.u1(tag).u2(first);
    if (second != 0) {
      entries.u2(second);
    }
    indexes.put(key, count);
    return count++;
  }

  void writeTo(Bytes out) {
    out.u2(count).append(entries);
  }
}
