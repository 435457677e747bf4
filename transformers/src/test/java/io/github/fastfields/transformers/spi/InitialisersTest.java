package io.github.fastfields.transformers.spi;

import static io.github.fastfields.transformers.model.RuleId.CONSTANT_HANDLE;
import static io.github.fastfields.transformers.model.RuleId.TYPE_CHECK;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.Listing;
import io.github.fastfields.transformers.testing.Rewritten;
import org.junit.jupiter.api.Test;

class InitialisersTest {
  private final Rewritten rewritten =
      Rewritten.of(Escapes.class, Target.SELF_CONTAINED, CONSTANT_HANDLE, TYPE_CHECK);

  @Test
  void anInstanceThatOutlivesAFailedInitialiserStillWorks() throws Exception {
    rewritten
        .assertSameBehaviourAndMarkedSites(TYPE_CHECK)
        .assertSameBehaviourAndMarkedSites(CONSTANT_HANDLE);
  }

  @Test
  void noRewriteWaitsForAnInitialiserOnAnotherThread() throws Exception {
    Rewritten waits =
        Rewritten.of(Waits.class, Target.SELF_CONTAINED, CONSTANT_HANDLE, RuleId.UNSAFE)
            .assertSameBehaviourAndMarkedSites(CONSTANT_HANDLE)
            .assertSameBehaviourAndMarkedSites(RuleId.UNSAFE);

    assertThat(Rewritten.call(waits.load())).isEqualTo("true true");
  }

  @Test
  void anInitialiserThatKeepsItsInstanceAllowsPeeling() {
    assertThat(Listing.of(rewritten, Escapes.Singleton.class, "apply"))
        .contains("fastfields$apply$failure");
  }
}
