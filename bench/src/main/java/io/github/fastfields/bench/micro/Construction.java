package io.github.fastfields.bench.micro;

import static io.github.fastfields.bench.Column.JDK25_C1;
import static io.github.fastfields.bench.Column.JDK25_C2;
import static io.github.fastfields.bench.micro.Unsafes.UNSAFE;

import io.github.fastfields.bench.Row;
import io.github.fastfields.bench.Row.Beside;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * Safe publication by a fence after plain fields, beside the final fields that it stands in for.
 */
@State(Scope.Thread)
public class Construction {
  private int next;

  @Benchmark
  @Row(
      value = "constructing with plain fields and `storeFence`",
      rule = "fence",
      columns = {JDK25_C2, JDK25_C1},
      beside = {
        @Beside(value = "final fields", method = "finalFields"),
        @Beside(value = "plain fields, no fence", method = "plainFields")
      })
  public Object fenced() {
    Plain point = new Plain(next++, next);
    UNSAFE.storeFence();
    return point;
  }

  @Benchmark
  public Object finalFields() {
    return new Final(next++, next);
  }

  @Benchmark
  public Object plainFields() {
    return new Plain(next++, next);
  }

  record Final(int x, int y) {}

  static final class Plain {
    int x;
    int y;

    Plain(int x, int y) {
      this.x = x;
      this.y = y;
    }
  }
}
