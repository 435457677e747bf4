package io.github.fastfields.bench.libraries;

import static io.github.fastfields.bench.Column.JDK17_C2;
import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;

import com.lmax.disruptor.BusySpinWaitStrategy;
import com.lmax.disruptor.RingBuffer;
import com.lmax.disruptor.Sequence;
import io.github.fastfields.bench.Row;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Claims, fills, publishes and consumes an event. This version has no path without Unsafe. */
@State(Scope.Thread)
public class DisruptorRing {
  private final RingBuffer<long[]> ring =
      RingBuffer.createMultiProducer(() -> new long[1], 1024, new BusySpinWaitStrategy());
  private final Sequence consumed = new Sequence();

  @Setup
  public void gate() {
    ring.addGatingSequences(consumed);
  }

  @Benchmark
  @Row(
      value = "Disruptor 3.4.4, claim and publish",
      sites = {
        "com.lmax.disruptor.Sequence",
        "RingBufferFields#elementAt",
        "MultiProducerSequencer"
      },
      columns = {JDK25_C2, JDK25_C1, JDK17_C2},
      warmup = 2)
  public long claimAndPublish() {
    long sequence = ring.next();
    ring.get(sequence)[0] = sequence;
    ring.publish(sequence);
    consumed.set(sequence);
    return sequence;
  }
}
