package io.github.fastfields.bench.micro;

import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;
import static io.github.fastfields.bench.micro.Unsafes.UNSAFE;

import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.Row.Beside;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Reads a volatile field at a constant offset. */
@State(Scope.Thread)
@OperationsPerInvocation(Node.COUNT)
public class FieldRead {
  /** In this class, since the agent reads no other. */
  private static final long STATE = Unsafes.offset(Node.class, "state");

  private final Node[] nodes = Node.mixed();

  @Benchmark
  @Row(
      value = "volatile read, constant offset",
      sites = "FieldRead#direct",
      outcome = "direct",
      beside = {
        @Beside(value = "plain field access", method = "field"),
        @Beside(value = "updater", method = "updater"),
        @Beside(value = "VarHandle", method = "varHandle")
      })
  public int direct() {
    int sum = 0;
    for (Node node : nodes) {
      sum += UNSAFE.getIntVolatile(node, STATE);
    }
    return sum;
  }

  @Benchmark
  @Row(
      value = "volatile read, through a wrapper",
      sites = "Wrapper#getIntVolatile",
      outcome = "linked",
      columns = {JDK25_C2, JDK25_C1})
  public int wrapped() {
    int sum = 0;
    for (Node node : nodes) {
      sum += Wrapper.getIntVolatile(node, STATE);
    }
    return sum;
  }

  @Benchmark
  @Row(
      value = "volatile read, with a null check in front",
      sites = "FieldRead#nullChecked",
      outcome = "direct",
      columns = {JDK25_C2, JDK25_C1},
      beside = {@Beside(value = "no null check", method = "direct")})
  public int nullChecked() {
    int sum = 0;
    for (Node node : nodes) {
      if (node == null) {
        throw new IllegalArgumentException("no node");
      }
      sum += UNSAFE.getIntVolatile(node, STATE);
    }
    return sum;
  }

  @Benchmark
  public int field() {
    int sum = 0;
    for (Node node : nodes) {
      sum += node.state;
    }
    return sum;
  }

  @Benchmark
  public int updater() {
    int sum = 0;
    for (Node node : nodes) {
      sum += Node.UPDATER.get(node);
    }
    return sum;
  }

  @Benchmark
  public int varHandle() {
    int sum = 0;
    for (Node node : nodes) {
      sum += (int) Node.HANDLE.getVolatile(node);
    }
    return sum;
  }
}
