package io.github.fastfields.bench.libraries;

import static com.google.common.base.Preconditions.checkState;
import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;

import io.github.fastfields.bench.Row;
import java.nio.ByteBuffer;
import org.agrona.concurrent.UnsafeBuffer;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/**
 * Writes and reads a heap buffer and a direct one through the same sites. The accesses are plain:
 * supported API has no atomic access inside a {@code byte[]}. Agrona has no path without Unsafe.
 */
@State(Scope.Thread)
public class AgronaBuffers {
  private static final int RECORD = 16;
  private static final int LENGTH = 32 * RECORD;

  private final UnsafeBuffer[] buffers = {
    new UnsafeBuffer(new byte[LENGTH]), new UnsafeBuffer(ByteBuffer.allocateDirect(LENGTH))
  };

  @Setup
  public void verify() {
    checkState(writeAndRead() == 2 * 32 * (LENGTH - RECORD), "the buffers changed a value");
  }

  @Benchmark
  @Row(
      value = "Agrona 1.21.2, heap and direct buffers at one site",
      sites = {
        "AbstractMutableDirectBuffer#putLong",
        "AbstractMutableDirectBuffer#getLong",
        "AbstractMutableDirectBuffer#putInt",
        "AbstractMutableDirectBuffer#getInt"
      },
      columns = {JDK25_C2, JDK25_C1},
      warmup = 2)
  public long writeAndRead() {
    long sum = 0;
    for (UnsafeBuffer buffer : buffers) {
      for (int at = 0; at < LENGTH; at += RECORD) {
        buffer.putLong(at, at);
        buffer.putInt(at + Long.BYTES, at);
      }
      for (int at = 0; at < LENGTH; at += RECORD) {
        sum += buffer.getLong(at) + buffer.getInt(at + Long.BYTES);
      }
    }
    return sum;
  }
}
