package io.github.fastfields.bench.micro;

import static io.github.fastfields.bench.micro.Unsafes.UNSAFE;

import org.jspecify.annotations.Nullable;

/** One-line wrappers, as Netty, protobuf and Scala have. Their sites cannot know the field. */
final class Wrapper {
  private Wrapper() {}

  static int getIntVolatile(Object base, long offset) {
    return UNSAFE.getIntVolatile(base, offset);
  }

  static void putOrderedInt(Object base, long offset, int value) {
    UNSAFE.putOrderedInt(base, offset, value);
  }

  static boolean compareAndSwapInt(Object base, long offset, int expected, int value) {
    return UNSAFE.compareAndSwapInt(base, offset, expected, value);
  }

  static boolean compareAndSwapObject(
      Object base, long offset, @Nullable Object expected, Object value) {
    return UNSAFE.compareAndSwapObject(base, offset, expected, value);
  }
}
