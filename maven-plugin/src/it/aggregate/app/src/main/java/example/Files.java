package example;

class Files {
  static void free(sun.misc.Unsafe unsafe, java.nio.ByteBuffer buffer) {
    unsafe.invokeCleaner(buffer);
  }
}
