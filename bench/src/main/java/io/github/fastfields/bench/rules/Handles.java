package io.github.fastfields.bench.rules;

import io.github.fastfields.bench.Row;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Random;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Handles in fields that are not constants. */
@State(Scope.Thread)
@SuppressWarnings({"NonFinalStaticField", "FieldCanBeFinal"})
public class Handles {
  private static final String RULE = "constant-handle";
  private static final int COUNT = 64;

  private static AtomicIntegerFieldUpdater<Cell> updater = Cell.updater("value");
  private static VarHandle varHandle;

  static {
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      varHandle = lookup.findVarHandle(Cell.class, "value", int.class);
    } catch (ReflectiveOperationException e) {
      throw new ExceptionInInitializerError(e);
    }
  }

  private final Cell[] cells = Stream.generate(Cell::new).limit(COUNT).toArray(Cell[]::new);
  private final Column[] columns = Column.shuffled();

  @Benchmark
  @OperationsPerInvocation(COUNT)
  @Row(value = "updater in a non-final static, read", rule = RULE, sites = "Handles#updaterRead")
  public int updaterRead() {
    int sum = 0;
    for (Cell cell : cells) {
      sum += updater.get(cell);
    }
    return sum;
  }

  @Benchmark
  @OperationsPerInvocation(COUNT)
  @Row(
      value = "VarHandle in a non-final static, read",
      rule = RULE,
      sites = "Handles#varHandleRead")
  public int varHandleRead() {
    int sum = 0;
    for (Cell cell : cells) {
      sum += (int) varHandle.getVolatile(cell);
    }
    return sum;
  }

  @Benchmark
  @Row(
      value = "constructing and using an object with its own updater",
      rule = RULE,
      sites = "UpdaterOwner")
  public Object construction() {
    UpdaterOwner owner = new UpdaterOwner();
    owner.publish(1);
    return owner;
  }

  @Benchmark
  @OperationsPerInvocation(COUNT)
  @Row(
      value = "updater that differs from call to call, read",
      rule = RULE,
      sites = "Handles$Column")
  public int changing() {
    int sum = 0;
    for (int i = 0; i < COUNT; i++) {
      sum += columns[i].read(cells[i]);
    }
    return sum;
  }

  static final class Cell {
    volatile int value = 1;
    volatile int other = 2;

    static AtomicIntegerFieldUpdater<Cell> updater(String field) {
      return AtomicIntegerFieldUpdater.newUpdater(Cell.class, field);
    }
  }

  static final class Column {
    private final AtomicIntegerFieldUpdater<Cell> field;

    Column(String name) {
      field = Cell.updater(name);
    }

    static Column[] shuffled() {
      Column[] both = {new Column("value"), new Column("other")};
      return new Random(1).ints(COUNT, 0, 2).mapToObj(i -> both[i]).toArray(Column[]::new);
    }

    int read(Cell cell) {
      return field.get(cell);
    }
  }
}
