package io.github.fastfields.it.oracle;

import java.util.Arrays;
import java.util.List;

/** The declared types of fields and array elements. */
enum Kind {
  BOOLEAN(boolean.class, 1),
  BYTE(byte.class, 1),
  SHORT(short.class, 2),
  CHAR(char.class, 2),
  INT(int.class, 4),
  FLOAT(float.class, 4),
  LONG(long.class, 8),
  DOUBLE(double.class, 8),
  OBJECT(Object.class, 0),
  STRING(String.class, 0);

  static final List<Kind> PRIMITIVES = Arrays.stream(values()).filter(k -> k.size > 0).toList();

  final Class<?> type;

  /** In bytes, or 0 for a reference. */
  final int size;

  Kind(Class<?> type, int size) {
    this.type = type;
    this.size = size;
  }

  static Kind of(Class<?> type) {
    return Arrays.stream(values()).filter(kind -> kind.type == type).findFirst().orElseThrow();
  }

  boolean isReference() {
    return size == 0;
  }

  /** The value that these bits stand for. References are the same objects for the same bits. */
  Object fromBits(long bits) {
    return switch (this) {
      case BOOLEAN -> (bits & 1) != 0;
      case BYTE -> (byte) bits;
      case SHORT -> (short) bits;
      case CHAR -> (char) bits;
      case INT -> (int) bits;
      case FLOAT -> Float.intBitsToFloat((int) bits);
      case LONG -> bits;
      case DOUBLE -> Double.longBitsToDouble(bits);
      case OBJECT -> (bits & 4) == 0 ? STRING.fromBits(bits) : Thread.State.NEW;
      case STRING -> new String[] {null, "a", "b", "c"}[(int) (bits & 3)];
    };
  }

  /** Text that tells any two values apart, NaNs included. */
  static String show(Object value) {
    if (value instanceof Float single) {
      return "float " + Integer.toHexString(Float.floatToRawIntBits(single));
    }
    if (value instanceof Double wide) {
      return "double " + Long.toHexString(Double.doubleToRawLongBits(wide));
    }
    return value instanceof Character letter ? "char " + (int) letter : String.valueOf(value);
  }
}
