package io.github.fastfields.bench.micro;

import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;
import static io.github.fastfields.bench.micro.Unsafes.UNSAFE;

import io.github.fastfields.bench.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Each fence between two plain accesses, which it keeps from being merged. */
@State(Scope.Thread)
@OperationsPerInvocation(Node.COUNT)
public class Fences {
  private int value;

  @Benchmark
  @Row(
      value = "`loadFence`",
      rule = "fence",
      sites = "Fences#load",
      columns = {JDK25_C2, JDK25_C1})
  public int load() {
    int sum = 0;
    for (int i = 0; i < Node.COUNT; i++) {
      sum += value;
      UNSAFE.loadFence();
    }
    return sum;
  }

  @Benchmark
  @Row(
      value = "`storeFence`",
      rule = "fence",
      sites = "Fences#store",
      columns = {JDK25_C2, JDK25_C1})
  public void store() {
    for (int i = 0; i < Node.COUNT; i++) {
      value = i;
      UNSAFE.storeFence();
    }
  }

  @Benchmark
  @Row(
      value = "`fullFence`",
      rule = "fence",
      sites = "Fences#full",
      columns = {JDK25_C2, JDK25_C1})
  public void full() {
    for (int i = 0; i < Node.COUNT; i++) {
      value = i;
      UNSAFE.fullFence();
    }
  }
}
