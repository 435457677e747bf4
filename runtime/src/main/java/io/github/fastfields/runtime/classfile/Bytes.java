package io.github.fastfields.runtime.classfile;

import java.io.ByteArrayOutputStream;

/** Big-endian output that can be patched. */
final class Bytes extends ByteArrayOutputStream {
  Bytes u1(int value) {
    write(value);
    return this;
  }

  Bytes u2(int value) {
    return u1(value >> 8).u1(value);
  }

  Bytes u4(int value) {
    return u2(value >> 16).u2(value);
  }

  Bytes append(Bytes other) {
    write(other.buf, 0, other.count);
    return this;
  }

  void patch2(int position, int value) {
    buf[position] = (byte) (value >> 8);
    buf[position + 1] = (byte) value;
  }
}
