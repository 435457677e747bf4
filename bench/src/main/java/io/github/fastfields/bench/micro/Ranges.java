package io.github.fastfields.bench.micro;

import static io.github.fastfields.bench.Column.JDK25_C2;
import static io.github.fastfields.bench.micro.Unsafes.UNSAFE;

import io.github.fastfields.bench.Row;
import java.util.Random;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Accesses that cover more than one element of an array. */
@State(Scope.Thread)
@OperationsPerInvocation(Node.COUNT)
public class Ranges {
  private static final long LONGS = UNSAFE.arrayBaseOffset(long[].class);
  private static final long BYTES = UNSAFE.arrayBaseOffset(byte[].class);

  private final int[] indexes = new Random(1).ints(Node.COUNT, 0, 100).toArray();
  private final Object page = new long[128];
  private final byte[] source = new byte[256];
  private final byte[] target = new byte[256];

  @Benchmark
  @Row(
      value = "`long` 4 bytes into an element of a `long[]`",
      sites = "Ranges#straddling",
      columns = JDK25_C2)
  public long straddling() {
    long sum = 0;
    for (int index : indexes) {
      sum += UNSAFE.getLong(page, LONGS + 4 + index * 8L);
    }
    return sum;
  }

  @Benchmark
  @Row(value = "`copyMemory` of 8 to 16 bytes", sites = "Ranges#shortCopy", columns = JDK25_C2)
  public byte[] shortCopy() {
    for (int index : indexes) {
      UNSAFE.copyMemory(source, BYTES + index, target, BYTES + 2L * index, 8 + (index & 8));
    }
    return target;
  }

  /** It starts in the array's header, which no supported API can read. */
  @Benchmark
  @Row(
      value = "the same `copyMemory` as a last resort, counted for a report",
      sites = "Ranges#lastResort",
      supportedApiOnly = false,
      columns = JDK25_C2)
  public byte[] lastResort() {
    for (int index : indexes) {
      UNSAFE.copyMemory(source, BYTES - 2, target, BYTES + 2L * index, 8 + (index & 8));
    }
    return target;
  }
}
