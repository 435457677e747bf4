package io.github.fastfields.it.hot;

/** Values of every type as unsigned bits. A reference is one of 255 tokens, or null for 0. */
public final class Bits {
  private record Token(int number) {}

  private static final Token[] TOKENS = new Token[256];

  static {
    for (int number = 1; number < TOKENS.length; number++) {
      TOKENS[number] = new Token(number);
    }
  }

  private Bits() {}

  public static boolean booleanOf(long bits) {
    return bits != 0;
  }

  public static byte byteOf(long bits) {
    return (byte) bits;
  }

  public static short shortOf(long bits) {
    return (short) bits;
  }

  public static char charOf(long bits) {
    return (char) bits;
  }

  public static int intOf(long bits) {
    return (int) bits;
  }

  public static long longOf(long bits) {
    return bits;
  }

  public static float floatOf(long bits) {
    return Float.intBitsToFloat((int) bits);
  }

  public static double doubleOf(long bits) {
    return Double.longBitsToDouble(bits);
  }

  public static Object tokenOf(long bits) {
    return TOKENS[(int) bits];
  }

  public static long bitsOf(boolean value) {
    return value ? 1 : 0;
  }

  public static long bitsOf(byte value) {
    return Byte.toUnsignedLong(value);
  }

  public static long bitsOf(short value) {
    return Short.toUnsignedLong(value);
  }

  public static long bitsOf(char value) {
    return value;
  }

  public static long bitsOf(int value) {
    return Integer.toUnsignedLong(value);
  }

  public static long bitsOf(long value) {
    return value;
  }

  public static long bitsOf(float value) {
    return bitsOf(Float.floatToRawIntBits(value));
  }

  public static long bitsOf(double value) {
    return Double.doubleToRawLongBits(value);
  }

  public static long bitsOf(Object token) {
    return token == null ? 0 : ((Token) token).number();
  }

  /** For what reflection returns. */
  static long ofBoxed(Object value) {
    if (value instanceof Boolean flag) {
      return bitsOf(flag.booleanValue());
    } else if (value instanceof Character letter) {
      return letter;
    } else if (value instanceof Float number) {
      return bitsOf(number.floatValue());
    } else if (value instanceof Double number) {
      return bitsOf(number.doubleValue());
    }
    return value instanceof Number number ? number.longValue() : bitsOf(value);
  }
}
