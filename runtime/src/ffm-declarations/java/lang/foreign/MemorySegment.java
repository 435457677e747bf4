package java.lang.foreign;

public interface MemorySegment {
  MemorySegment NULL = null;

  static MemorySegment ofAddress(long address) {
    throw new LinkageError();
  }

  static MemorySegment ofArray(byte[] array) {
    throw new LinkageError();
  }

  static MemorySegment ofArray(short[] array) {
    throw new LinkageError();
  }

  static MemorySegment ofArray(char[] array) {
    throw new LinkageError();
  }

  static MemorySegment ofArray(int[] array) {
    throw new LinkageError();
  }

  static MemorySegment ofArray(long[] array) {
    throw new LinkageError();
  }

  static MemorySegment ofArray(float[] array) {
    throw new LinkageError();
  }

  static MemorySegment ofArray(double[] array) {
    throw new LinkageError();
  }

  static void copy(Object a, int from, MemorySegment b, ValueLayout unit, long to, int count) {
    throw new LinkageError();
  }

  static void copy(MemorySegment a, ValueLayout unit, long from, Object b, int to, int count) {
    throw new LinkageError();
  }

  static void copy(
      MemorySegment a,
      ValueLayout aUnit,
      long from,
      MemorySegment b,
      ValueLayout bUnit,
      long to,
      long count) {
    throw new LinkageError();
  }

  long address();

  MemorySegment asSlice(long offset, long size);

  MemorySegment reinterpret(long size);

  MemorySegment fill(byte value);

  MemorySegment get(AddressLayout layout, long offset);

  void set(AddressLayout layout, long offset, MemorySegment value);
}
