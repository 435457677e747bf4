package io.github.fastfields.bench.rules;

import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.Row.Beside;
import java.util.Random;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** {@code equals} on four small fields. */
@State(Scope.Thread)
@OperationsPerInvocation(Equality.COUNT)
public class Equality {
  /** More than a branch predictor can learn. */
  static final int COUNT = 1 << 17;

  private final Key[] keys = keys(1);
  private final Key[] equal = keys(1);
  private final Key[] others = keys(2);

  record Key(int id, short kind, byte level, boolean open) {
    /** The other way to compare at once: the fields of each side in one word. */
    long packed() {
      return (long) id << 32 | (kind & 0xFFFFL) << 16 | (level & 0xFFL) << 8 | (open ? 1 : 0);
    }
  }

  private static Key[] keys(long seed) {
    // Few objects, so that the time goes on branches and not on cache misses.
    Key[] pool =
        IntStream.range(0, 16)
            .mapToObj(n -> new Key(n & 1, (short) (n & 2), (byte) (n & 4), n >= 8))
            .toArray(Key[]::new);
    return new Random(seed).ints(COUNT, 0, 16).mapToObj(n -> pool[n]).toArray(Key[]::new);
  }

  @Benchmark
  @Row(
      value = "four-field record's `equals`, unpredictable data",
      rule = "value-equals",
      beside = @Beside(value = "packed into one word", method = "packed"))
  public int unpredictable() {
    return matches(others);
  }

  @Benchmark
  @Row(value = "four-field record's `equals`, equal data", rule = "value-equals")
  public int equalData() {
    return matches(equal);
  }

  @Benchmark
  public int packed() {
    int count = 0;
    for (int i = 0; i < COUNT; i++) {
      count += keys[i].packed() == others[i].packed() ? 1 : 0;
    }
    return count;
  }

  private int matches(Key[] candidates) {
    int count = 0;
    for (int i = 0; i < COUNT; i++) {
      count += keys[i].equals(candidates[i]) ? 1 : 0;
    }
    return count;
  }
}
