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

/** The two ways in which a hand-written updater checks its receiver before it uses Unsafe. */
@State(Scope.Thread)
@OperationsPerInvocation(Node.COUNT)
public class ReceiverCheck {
  /** In this class, since the agent reads no other. */
  private static final long STATE = Unsafes.offset(Node.class, "state");

  private static final Class<?> OWNER = Node.class;

  private final Object[] exact = Node.exact();
  private final Object[] subclass = Node.subclass();

  @Benchmark
  @Row(
      value = "volatile read behind `isInstance`, exact class",
      sites = "ReceiverCheck#readInstances",
      columns = {JDK25_C2, JDK25_C1},
      beside = @Beside(value = "`getClass` first", method = "exactByClass"))
  public int exactByInstance() {
    return readInstances(exact);
  }

  @Benchmark
  public int exactByClass() {
    return readComparingClasses(exact);
  }

  @Benchmark
  @Row(
      value = "volatile read behind `isInstance`, subclass",
      sites = "ReceiverCheck#readInstances",
      columns = {JDK25_C2, JDK25_C1},
      beside = @Beside(value = "`getClass` first", method = "subclassByClass"))
  public int subclassByInstance() {
    return readInstances(subclass);
  }

  @Benchmark
  public int subclassByClass() {
    return readComparingClasses(subclass);
  }

  private static int readInstances(Object[] receivers) {
    int sum = 0;
    for (Object receiver : receivers) {
      requireInstance(receiver);
      sum += UNSAFE.getIntVolatile(receiver, STATE);
    }
    return sum;
  }

  private static int readComparingClasses(Object[] receivers) {
    int sum = 0;
    for (Object receiver : receivers) {
      if (receiver.getClass() != OWNER) {
        requireInstance(receiver);
      }
      sum += UNSAFE.getIntVolatile(receiver, STATE);
    }
    return sum;
  }

  private static void requireInstance(Object receiver) {
    if (!OWNER.isInstance(receiver)) {
      throw new ClassCastException();
    }
  }
}
