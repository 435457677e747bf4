package io.github.fastfields.it.stress.rewritten;

import static io.github.fastfields.it.subject.TheUnsafe.UNSAFE;

import sun.misc.Unsafe;

/** Two aligned longs inside a byte array, which are written in bulk. */
public final class Words {
  private static final long FILLED = (Unsafe.ARRAY_BYTE_BASE_OFFSET + 7L) & -Long.BYTES;
  private static final long COPIED = FILLED + Long.BYTES;

  private final byte[] bytes = new byte[3 * Long.BYTES];

  public void fillAndCopy() {
    UNSAFE.setMemory(bytes, FILLED, Long.BYTES, (byte) -1);
    UNSAFE.copyMemory(bytes, FILLED, bytes, COPIED, Long.BYTES);
  }

  public long filled() {
    return UNSAFE.getLong(bytes, FILLED);
  }

  public long copied() {
    return UNSAFE.getLong(bytes, COPIED);
  }
}
