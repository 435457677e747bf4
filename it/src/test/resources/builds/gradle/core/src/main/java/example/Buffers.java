package example;

/** Gives the check something to fail on. */
class Buffers {
  static void free(sun.misc.Unsafe unsafe, java.nio.ByteBuffer buffer) {
    unsafe.invokeCleaner(buffer);
  }
}
