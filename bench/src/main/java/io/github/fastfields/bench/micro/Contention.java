package io.github.fastfields.bench.micro;

import static io.github.fastfields.bench.Column.JDK25_C2;
import static io.github.fastfields.bench.micro.Unsafes.UNSAFE;

import io.github.fastfields.bench.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Threads;

/** Two threads that increment one field. */
@State(Scope.Benchmark)
@Threads(2)
public class Contention {
  /** In this class, since the agent reads no other. */
  private static final long STATE = Unsafes.offset(Node.class, "state");

  private final Node counter = new Node();

  @Benchmark
  @Row(
      value = "two threads, get-and-add on one field",
      sites = "Contention#getAndAdd",
      columns = JDK25_C2)
  public int getAndAdd() {
    return UNSAFE.getAndAddInt(counter, STATE, 1);
  }

  @Benchmark
  @Row(
      value = "two threads, compare-and-set loop on one field",
      sites = "Contention#swapLoop",
      columns = JDK25_C2)
  public int swapLoop() {
    int seen;
    do {
      seen = UNSAFE.getIntVolatile(counter, STATE);
    } while (!UNSAFE.compareAndSwapInt(counter, STATE, seen, seen + 1));
    return seen;
  }
}
