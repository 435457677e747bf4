package io.github.fastfields.it.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.github.fastfields.it.stress.rewritten.Guarded;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;

/** Merged blocks still exclude each other and publish their writes. */
@JCStressTest
@State
@Outcome(
    id = "(11|21|22), 22",
    expect = ACCEPTABLE,
    desc = "What the separate blocks allow, with no increment lost.")
@Outcome(expect = FORBIDDEN, desc = "A lost increment, or the second without the first.")
public class CoarsenedLock {
  private final Guarded counters = new Guarded();

  @Actor
  public void left() {
    counters.incrementBoth();
  }

  @Actor
  public void right(II_Result r) {
    counters.incrementBoth();
    r.r1 = counters.both();
  }

  @Arbiter
  public void total(II_Result r) {
    r.r2 = counters.both();
  }
}
