package io.github.fastfields.it.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.github.fastfields.it.stress.rewritten.Cells;
import io.github.fastfields.it.stress.rewritten.Fences;
import io.github.fastfields.it.stress.rewritten.Finals;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.II_Result;

/** What another thread must see, and in which order. */
public final class Ordering {
  private Ordering() {}

  @JCStressTest
  @State
  @Outcome(
      id = {"0, 0", "0, 1", "1, 1"},
      expect = ACCEPTABLE,
      desc = "In order.")
  @Outcome(expect = FORBIDDEN, desc = "The flag, without the data written before it.")
  public static class ReleasePublishesToAcquire {
    private final Cells cells = Cells.create();

    @Actor
    public void writer() {
      cells.setX(1);
      cells.setYOrdered(1);
    }

    @Actor
    public void reader(II_Result r) {
      // Gives a compiler an earlier read to reuse, if the flag's read lets it.
      int early = cells.x();
      r.r1 = cells.yVolatile();
      r.r2 = cells.x() | (early & 2);
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"0, 1", "1, 0", "1, 1"},
      expect = ACCEPTABLE,
      desc = "Some write came first.")
  @Outcome(expect = FORBIDDEN, desc = "Both reads overtook the writes.")
  public static class VolatileWritePrecedesRead {
    private final Cells cells = Cells.create();

    @Actor
    public void left(II_Result r) {
      cells.setXVolatile(1);
      r.r1 = cells.yVolatile();
    }

    @Actor
    public void right(II_Result r) {
      cells.setYVolatile(1);
      r.r2 = cells.xVolatile();
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"0, 1", "1, 0", "1, 1"},
      expect = ACCEPTABLE,
      desc = "Some write came first.")
  @Outcome(expect = FORBIDDEN, desc = "Both reads overtook the writes.")
  public static class FullFenceOrdersWriteAndRead {
    private final Cells cells = Cells.create();

    @Actor
    public void left(II_Result r) {
      cells.setX(1);
      Fences.full();
      r.r1 = cells.y();
    }

    @Actor
    public void right(II_Result r) {
      cells.setY(1);
      Fences.full();
      r.r2 = cells.x();
    }
  }

  /** A sequence lock: y is odd while x is being written. */
  @JCStressTest
  @State
  @Outcome(
      id = {"0, 0, 0", "2, 1, 2"},
      expect = ACCEPTABLE,
      desc = "Valid, and right.")
  @Outcome(
      id = {"0, ., [12]", "1, ., [12]"},
      expect = ACCEPTABLE,
      desc = "To be tried again.")
  @Outcome(expect = FORBIDDEN, desc = "Validated, but of another version.")
  public static class OptimisticReadIsValidated {
    private final Cells cells = Cells.create();

    @Actor
    public void writer() {
      cells.setYOrdered(1);
      Fences.store();
      cells.setX(1);
      cells.setYOrdered(2);
    }

    @Actor
    public void reader(III_Result r) {
      r.r1 = cells.yVolatile();
      r.r2 = cells.x();
      Fences.load();
      r.r3 = cells.y();
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"-1, -1", "1, 1"},
      expect = ACCEPTABLE,
      desc = "Not yet published, or complete.")
  @Outcome(expect = FORBIDDEN, desc = "A final field without its value.")
  public static class FinalsSurviveRacyPublication {
    private int value = 1;
    private Finals published;

    @Actor
    public void writer() {
      published = new Finals(value);
    }

    @Actor
    public void reader(II_Result r) {
      Finals seen = published;
      r.r1 = seen == null ? -1 : seen.assigned;
      r.r2 = seen == null ? -1 : seen.filled[0];
    }
  }
}
