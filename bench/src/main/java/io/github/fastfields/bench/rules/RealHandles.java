package io.github.fastfields.bench.rules;

import static io.github.fastfields.bench.Column.JDK25_C2;

import io.github.fastfields.bench.Row;
import io.grpc.internal.SerializingExecutor;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import reactor.core.publisher.BaseSubscriber;
import reactor.core.publisher.Flux;
import scala.collection.concurrent.TrieMap;

/** Whole operations of libraries whose updaters are no constants. */
@State(Scope.Thread)
public class RealHandles {
  private static final String RULE = "constant-handle";

  private final SerializingExecutor executor = new SerializingExecutor(Runnable::run);
  private final Flux<String> one = Flux.just("one");
  private int runs;

  @SuppressWarnings("UnnecessaryLambda") // A method reference would allocate in the measured loop.
  private final Runnable task = () -> runs++;

  @Benchmark
  @Row(
      value = "Scala 2.13, a new `TrieMap` with one put and one get",
      rule = RULE,
      sites = "scala.collection.concurrent.TrieMap",
      columns = JDK25_C2,
      warmup = 2)
  public Object trieMap() {
    TrieMap<String, String> map = new TrieMap<>();
    map.put("key", "value");
    return map.get("key");
  }

  @Benchmark
  @Row(
      value = "gRPC 1.68, a task through `SerializingExecutor`",
      rule = RULE,
      sites = "io.grpc.internal.SerializingExecutor",
      columns = JDK25_C2)
  public int serializingExecutor() {
    executor.execute(task);
    return runs;
  }

  @Benchmark
  @Row(
      value = "Reactor 3.6, one element to a new `BaseSubscriber`",
      rule = RULE,
      sites = "reactor.core.publisher.BaseSubscriber",
      columns = JDK25_C2)
  public Object baseSubscriber() {
    return one.subscribeWith(new BaseSubscriber<>() {});
  }
}
