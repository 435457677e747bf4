package java.lang.foreign;

public interface Arena extends AutoCloseable {
  static Arena ofConfined() {
    throw new LinkageError();
  }

  MemorySegment allocateFrom(String text);

  void close();
}
