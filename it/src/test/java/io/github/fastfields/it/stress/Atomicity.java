package io.github.fastfields.it.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.github.fastfields.it.stress.rewritten.Cells;
import io.github.fastfields.it.stress.rewritten.Words;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.JJ_Result;
import org.openjdk.jcstress.infra.results.J_Result;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/** What must happen in one indivisible step. */
public final class Atomicity {
  private Atomicity() {}

  @JCStressTest
  @State
  @Outcome(
      id = {"true, false", "false, true"},
      expect = ACCEPTABLE,
      desc = "One winner.")
  @Outcome(expect = FORBIDDEN, desc = "Two winners, or none.")
  public static class NumberHasOneWinner {
    private final Cells cells = Cells.create();

    @Actor
    public void left(ZZ_Result r) {
      r.r1 = cells.swapX(0, 1);
    }

    @Actor
    public void right(ZZ_Result r) {
      r.r2 = cells.swapX(0, 2);
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"true, false", "false, true"},
      expect = ACCEPTABLE,
      desc = "One winner.")
  @Outcome(expect = FORBIDDEN, desc = "Two winners, or none.")
  public static class ReferenceHasOneWinner {
    private final Cells cells = Cells.create();

    @Actor
    public void left(ZZ_Result r) {
      r.r1 = cells.swapReference(null, "left");
    }

    @Actor
    public void right(ZZ_Result r) {
      r.r2 = cells.swapReference(null, "right");
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"0, 1, 3", "2, 0, 3"},
      expect = ACCEPTABLE,
      desc = "One after the other.")
  @Outcome(expect = FORBIDDEN, desc = "An addition was lost.")
  public static class NoAdditionIsLost {
    private final Cells cells = Cells.create();

    @Actor
    public void left(III_Result r) {
      r.r1 = cells.addToX(1);
    }

    @Actor
    public void right(III_Result r) {
      r.r2 = cells.addToX(2);
    }

    @Arbiter
    public void total(III_Result r) {
      r.r3 = cells.x();
    }
  }

  @JCStressTest
  @State
  @Outcome(
      id = {"0", "-1"},
      expect = ACCEPTABLE,
      desc = "The old value or the new.")
  @Outcome(expect = FORBIDDEN, desc = "Half of each.")
  public static class VolatileLongIsNotTorn {
    private final Cells cells = Cells.create();

    @Actor
    public void writer() {
      cells.setWideVolatile(-1);
    }

    @Actor
    public void reader(J_Result r) {
      r.r1 = cells.wideVolatile();
    }
  }

  /** Unsafe fills and copies an aligned range in units of a long. */
  @JCStressTest
  @State
  @Outcome(id = "(0|-1), (0|-1)", expect = ACCEPTABLE, desc = "The old values or the new.")
  @Outcome(expect = FORBIDDEN, desc = "Some bytes of each.")
  public static class BulkWritesAreNotTorn {
    private final Words words = new Words();

    @Actor
    public void writer() {
      words.fillAndCopy();
    }

    @Actor
    public void reader(JJ_Result r) {
      r.r1 = words.filled();
      r.r2 = words.copied();
    }
  }
}
