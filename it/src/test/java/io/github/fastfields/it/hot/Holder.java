package io.github.fastfields.it.hot;

/** A field of every type. The subclasses give one site several classes to meet. */
public class Holder {
  public boolean booleanValue;
  public byte byteValue;
  public short shortValue;
  public char charValue;
  public int intValue;
  public long longValue;
  public float floatValue;
  public double doubleValue;
  public Object objectValue;

  static final class Child extends Holder {}

  /** Not related to the others, but with a field at many of the same offsets. */
  static final class Stranger {
    public Object objectValue;
    public double doubleValue;
    public float floatValue;
    public long longValue;
    public int intValue;
    public char charValue;
    public short shortValue;
    public byte byteValue;
    public boolean booleanValue;
  }

  static String fieldOf(Class<?> type) {
    return (type.isPrimitive() ? type.getName() : "object") + "Value";
  }
}
