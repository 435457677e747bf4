package io.github.fastfields.bench.libraries;

import static com.google.common.base.Preconditions.checkState;

import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.Row.Beside;
import java.util.Queue;
import org.jctools.queues.SpscArrayQueue;
import org.jctools.queues.atomic.SpscAtomicArrayQueue;
import org.jctools.queues.varhandle.SpscVarHandleArrayQueue;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** A burst of offers and then of polls, on one thread, so that the queue's own code is the cost. */
@State(Scope.Thread)
@OperationsPerInvocation(JcToolsQueue.BURST)
public class JcToolsQueue {
  static final int BURST = 64;
  private static final int CAPACITY = 1024;

  private final Queue<Object> unsafe = new SpscArrayQueue<>(CAPACITY);
  private final Queue<Object> atomic = new SpscAtomicArrayQueue<>(CAPACITY);
  private final Queue<Object> ported = new SpscVarHandleArrayQueue<>(CAPACITY);

  @Benchmark
  @Row(
      value = "JCTools 4.0.5, SPSC offer and poll",
      sites = {"org.jctools.queues.SpscArrayQueue", "org.jctools.util.UnsafeRefArrayAccess"},
      warmup = 2,
      beside = {
        @Beside(value = "its atomic queue", method = "atomicQueue"),
        @Beside(value = "its VarHandle port (4.0.7)", method = "varHandlePort")
      })
  public int offerAndPoll() {
    return burst(unsafe);
  }

  @Benchmark
  public int atomicQueue() {
    return burst(atomic);
  }

  @Benchmark
  public int varHandlePort() {
    return burst(ported);
  }

  private int burst(Queue<Object> queue) {
    for (int i = 0; i < BURST; i++) {
      queue.offer(this);
    }
    int taken = 0;
    while (queue.poll() != null) {
      taken++;
    }
    checkState(taken == BURST, "the queue lost an element");
    return taken;
  }
}
