package io.github.fastfields.bench.libraries;

import static io.github.fastfields.bench.Column.JDK17_C2;
import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.github.fastfields.bench.Row;
import java.util.Objects;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Hits in a bounded cache. This version has no path without Unsafe. */
@State(Scope.Thread)
public class CaffeineCache {
  private static final int KEYS = 1024;

  private final Integer[] keys = IntStream.range(0, KEYS).boxed().toArray(Integer[]::new);

  /** Maintenance runs in the caller: a second thread would make the score one of scheduling. */
  private final Cache<Integer, Integer> cache =
      Caffeine.newBuilder().maximumSize(2 * KEYS).executor(Runnable::run).build();

  private int next;

  @Setup
  public void fill() {
    for (Integer key : keys) {
      cache.put(key, key);
    }
  }

  @Benchmark
  @Row(
      value = "Caffeine 2.9.3, bounded cache hit",
      sites = {"com.github.benmanes.caffeine.cache.PS", "StripedBuffer#getProbe", "BLCHeader"},
      columns = {JDK25_C2, JDK25_C1, JDK17_C2},
      warmup = 3)
  public Integer hit() {
    next = (next + 7) % KEYS;
    return Objects.requireNonNull(cache.getIfPresent(keys[next]));
  }
}
