package java.lang.foreign;

import java.lang.invoke.VarHandle;

public interface ValueLayout extends MemoryLayout {
  AddressLayout ADDRESS_UNALIGNED = null;
  OfByte JAVA_BYTE = null;
  OfShort JAVA_SHORT = null;
  OfChar JAVA_CHAR = null;
  OfInt JAVA_INT = null;
  OfLong JAVA_LONG = null;
  OfFloat JAVA_FLOAT = null;
  OfDouble JAVA_DOUBLE = null;

  ValueLayout withByteAlignment(long alignment);

  VarHandle varHandle();

  interface OfByte extends ValueLayout {}

  interface OfShort extends ValueLayout {}

  interface OfChar extends ValueLayout {}

  interface OfInt extends ValueLayout {}

  interface OfLong extends ValueLayout {}

  interface OfFloat extends ValueLayout {}

  interface OfDouble extends ValueLayout {}
}
