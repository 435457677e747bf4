package io.github.fastfields.it.stress;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import io.github.fastfields.it.stress.rewritten.Tickets;
import io.github.fastfields.it.subject.BytesLoader;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;

/** Every few hundred states use a new copy of the site, which relinks while the actors race. */
@JCStressTest
@State
@Outcome(
    id = {"0, 1, 2", "1, 0, 2"},
    expect = ACCEPTABLE,
    desc = "Each ran once.")
@Outcome(expect = FORBIDDEN, desc = "An operation was lost or repeated.")
public class Relinking {
  private static final int STATES_PER_SITE = 200;

  private static Supplier<IntSupplier> site;
  private static int states;

  private final IntSupplier tickets = newTickets();

  @SuppressWarnings("unchecked")
  private static synchronized IntSupplier newTickets() {
    try {
      if (states++ % STATES_PER_SITE == 0) {
        site =
            (Supplier<IntSupplier>)
                BytesLoader.copyOf(Tickets.class).getConstructor().newInstance();
      }
      return site.get();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("cannot copy the site", e);
    }
  }

  @Actor
  public void left(III_Result r) {
    r.r1 = tickets.getAsInt();
  }

  @Actor
  public void right(III_Result r) {
    r.r2 = tickets.getAsInt();
  }

  @Arbiter
  public void total(III_Result r) {
    r.r3 = tickets.getAsInt();
  }
}
