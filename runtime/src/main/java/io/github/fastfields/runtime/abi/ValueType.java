package io.github.fastfields.runtime.abi;

/** The nine types that Unsafe reads and writes. */
public enum ValueType {
  BOOLEAN("Boolean", boolean.class, 1),
  BYTE("Byte", byte.class, 1),
  SHORT("Short", short.class, 2),
  CHAR("Char", char.class, 2),
  INT("Int", int.class, 4),
  LONG("Long", long.class, 8),
  FLOAT("Float", float.class, 4),
  DOUBLE("Double", double.class, 8),
  REFERENCE("Object", Object.class, 0);

  private final String methodSuffix;
  private final Class<?> javaType;
  private final int primitiveSize;

  ValueType(String methodSuffix, Class<?> javaType, int primitiveSize) {
    this.methodSuffix = methodSuffix;
    this.javaType = javaType;
    this.primitiveSize = primitiveSize;
  }

  /** The type of a field or an array element that is declared as {@code declared}. */
  public static ValueType of(Class<?> declared) {
    if (declared.isPrimitive()) {
      for (ValueType type : values()) {
        if (type.javaType == declared) {
          return type;
        }
      }
    }
    return REFERENCE;
  }

  /** How Unsafe's method names spell this type. */
  String methodSuffix() {
    return methodSuffix;
  }

  public Class<?> javaType() {
    return javaType;
  }

  public String descriptor() {
    return javaType.descriptorString();
  }

  /** The width in bytes, or 0 for a reference, whose width depends on the JVM's flags. */
  public int primitiveSize() {
    return primitiveSize;
  }
}
