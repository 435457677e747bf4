package io.github.fastfields.bench.rules;

import io.github.fastfields.bench.Row;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** The receiver check of a hand-written updater. Half the receivers are of a subclass. */
@State(Scope.Thread)
@OperationsPerInvocation(PreCheck.COUNT)
public class PreCheck {
  /** More than a branch predictor can learn. */
  static final int COUNT = 1 << 17;

  private final Reader reader = new Reader(Base.class);
  private final Base[] mixed = receivers(new Random(1).ints(COUNT, 0, 2));
  private final Base[] alternating = receivers(IntStream.range(0, COUNT).map(i -> i % 2));
  private final Base[] exact = receivers(IntStream.range(0, COUNT).map(i -> 0));

  private static Base[] receivers(IntStream kinds) {
    Base[] both = {new Base(), new Sub()};
    return kinds.mapToObj(kind -> both[kind]).toArray(Base[]::new);
  }

  @Benchmark
  @Row(
      value = "`getClass() != tclass` before a helper, half a subclass, at random",
      rule = "type-check")
  public int helper() {
    return readAll(mixed);
  }

  @Benchmark
  @Row(
      value = "`getClass() != tclass` before a helper, half a subclass, in turn",
      rule = "type-check")
  public int helperAlternating() {
    return readAll(alternating);
  }

  @Benchmark
  @Row(value = "`getClass() != tclass` before a helper, no subclass", rule = "type-check")
  public int helperExact() {
    return readAll(exact);
  }

  @Benchmark
  @Row(value = "`getClass() != tclass` inline, half a subclass, at random", rule = "type-check")
  public int inline() {
    int sum = 0;
    for (Base receiver : mixed) {
      sum += reader.readInline(receiver);
    }
    return sum;
  }

  private int readAll(Base[] receivers) {
    int sum = 0;
    for (Base receiver : receivers) {
      sum += reader.read(receiver);
    }
    return sum;
  }

  static class Base {
    volatile int value = 1;
  }

  static final class Sub extends Base {}

  static final class Reader {
    private final Class<?> tclass;

    Reader(Class<?> tclass) {
      this.tclass = tclass;
    }

    @SuppressWarnings("NullAway") // The helper throws for null.
    int read(Base receiver) {
      if (receiver == null || receiver.getClass() != tclass) {
        fullCheck(receiver);
      }
      return receiver.value;
    }

    int readInline(Base receiver) {
      if (receiver.getClass() != tclass && !tclass.isInstance(receiver)) {
        throw new ClassCastException(receiver + " is not a " + tclass.getName());
      }
      return receiver.value;
    }

    private void fullCheck(@Nullable Object receiver) {
      if (!tclass.isInstance(receiver)) {
        throw new ClassCastException(receiver + " is not a " + tclass.getName());
      }
    }
  }
}
