package io.github.fastfields.bench.micro;

import static io.github.fastfields.bench.Column.JDK17_C2;
import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;
import static io.github.fastfields.bench.micro.Unsafes.UNSAFE;

import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.Row.Beside;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A compare-and-set that succeeds, on a field at a constant offset. */
@State(Scope.Thread)
@OperationsPerInvocation(Node.COUNT)
public class FieldSwap {
  /** In this class, since the agent reads no other. */
  private static final long STATE = Unsafes.offset(Node.class, "state");

  private final Node[] nodes = Node.mixed();

  @Benchmark
  @Row(
      value = "compare-and-set, constant offset",
      sites = "FieldSwap#direct",
      outcome = "direct",
      columns = {JDK25_C2, JDK25_C1, JDK17_C2},
      beside = {
        @Beside(value = "updater", method = "updater"),
        @Beside(value = "VarHandle", method = "varHandle")
      })
  public boolean direct() {
    boolean all = true;
    for (Node node : nodes) {
      all &= UNSAFE.compareAndSwapInt(node, STATE, 0, 0);
    }
    return all;
  }

  @Benchmark
  @Row(
      value = "compare-and-set, through a wrapper",
      sites = "Wrapper#compareAndSwapInt",
      outcome = "linked",
      columns = {JDK25_C2, JDK25_C1})
  public boolean wrapped() {
    boolean all = true;
    for (Node node : nodes) {
      all &= Wrapper.compareAndSwapInt(node, STATE, 0, 0);
    }
    return all;
  }

  @Benchmark
  public boolean updater() {
    boolean all = true;
    for (Node node : nodes) {
      all &= Node.UPDATER.compareAndSet(node, 0, 0);
    }
    return all;
  }

  @Benchmark
  public boolean varHandle() {
    boolean all = true;
    for (Node node : nodes) {
      all &= Node.HANDLE.compareAndSet(node, 0, 0);
    }
    return all;
  }
}
