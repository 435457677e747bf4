package io.github.fastfields.bench.libraries;

import static com.google.common.base.Preconditions.checkState;
import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;

import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.Row.Beside;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.PooledByteBufAllocator;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Takes a direct buffer from the pool, writes it, reads it and gives it back. */
@State(Scope.Thread)
public class NettyBuffer {
  private static final int RECORDS = 32;

  @Setup
  public void verify() {
    ByteBuf buffer = PooledByteBufAllocator.DEFAULT.directBuffer();
    // Not by its class: the leak detector wraps a buffer now and then.
    boolean unsafe = buffer.hasMemoryAddress();
    buffer.release();
    checkState(
        unsafe != Boolean.getBoolean("io.netty.noUnsafe"), "Netty chose %s", buffer.getClass());
    checkState(writeAndRead() == 3 * RECORDS * (RECORDS - 1) / 2, "the buffer changed a value");
  }

  @Benchmark
  @Row(
      value = "Netty 4.1.115, pooled direct buffer",
      sites = {
        "PlatformDependent0#putLong",
        "PlatformDependent0#getLong",
        "PlatformDependent0#putInt",
        "PlatformDependent0#getInt"
      },
      columns = {JDK25_C2, JDK25_C1},
      warmup = 6,
      beside = @Beside(value = "its safe buffers", flags = "-Dio.netty.noUnsafe=true"))
  public long writeAndRead() {
    ByteBuf buffer = PooledByteBufAllocator.DEFAULT.directBuffer(512);
    for (int i = 0; i < RECORDS; i++) {
      buffer.writeLong(i).writeInt(i).writeByte(i);
    }
    long sum = 0;
    for (int i = 0; i < RECORDS; i++) {
      sum += buffer.readLong() + buffer.readInt() + buffer.readByte();
    }
    buffer.release();
    return sum;
  }
}
