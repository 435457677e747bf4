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

/** Writes a volatile field at a constant offset, with release ordering. */
@State(Scope.Thread)
@OperationsPerInvocation(Node.COUNT)
public class FieldWrite {
  /** In this class, since the agent reads no other. */
  private static final long STATE = Unsafes.offset(Node.class, "state");

  private final Node[] nodes = Node.mixed();

  @Benchmark
  @Row(
      value = "ordered write, constant offset",
      sites = "FieldWrite#direct",
      outcome = "direct",
      columns = {JDK25_C2, JDK25_C1, JDK17_C2},
      beside = {
        @Beside(value = "volatile field write", method = "field"),
        @Beside(value = "updater", method = "updater"),
        @Beside(value = "VarHandle", method = "varHandle")
      })
  public void direct() {
    for (Node node : nodes) {
      UNSAFE.putOrderedInt(node, STATE, 1);
    }
  }

  @Benchmark
  @Row(
      value = "ordered write, through a wrapper",
      sites = "Wrapper#putOrderedInt",
      outcome = "linked",
      columns = {JDK25_C2, JDK25_C1})
  public void wrapped() {
    for (Node node : nodes) {
      Wrapper.putOrderedInt(node, STATE, 1);
    }
  }

  @Benchmark
  public void field() {
    for (Node node : nodes) {
      node.state = 1;
    }
  }

  @Benchmark
  public void updater() {
    for (Node node : nodes) {
      Node.UPDATER.lazySet(node, 1);
    }
  }

  @Benchmark
  public void varHandle() {
    for (Node node : nodes) {
      Node.HANDLE.setRelease(node, 1);
    }
  }
}
