package io.github.fastfields.transformers.rules.typecheck;

import static io.github.fastfields.transformers.model.RuleId.TYPE_CHECK;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.testing.Listing;
import io.github.fastfields.transformers.testing.Rewritten;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypeCheckRuleTest {
  private static Rewritten rewrite(Class<?> fixture) {
    return Rewritten.of(fixture, Target.SELF_CONTAINED, TYPE_CHECK);
  }

  @ParameterizedTest
  @ValueSource(classes = {PreChecks.class, SlowPaths.class, FinalClasses.class})
  void rewritesTheMarkedSitesOnce(Class<?> fixture) throws Exception {
    Listing.assertSettled(
        rewrite(fixture).assertSameBehaviourAndMarkedSites(TYPE_CHECK), TYPE_CHECK);
  }

  @Test
  void leavesOnlyTheInstanceTestAndPeelsTheThrow() {
    assertThat(String.join(" ", Listing.of(rewrite(PreChecks.class), PreChecks.class, "inline")))
        .isEqualTo(
            "NOP ALOAD GETFIELD ALOAD isInstance IFNE"
                + " ALOAD ALOAD fastfields$inline$failure ATHROW LDC ARETURN");
  }

  @Test
  void aLoadedClassIsRewrittenWithoutPeeling() throws Exception {
    Rewritten rewritten =
        Rewritten.of(PreChecks.class, new Target("linker", false, true), TYPE_CHECK)
            .assertSameBehaviourAndMarkedSites(TYPE_CHECK);
    assertThat(Listing.classOf(rewritten, PreChecks.class).methods)
        .noneMatch(method -> method.name.startsWith(ClassEdit.MEMBER_PREFIX));
  }

  @Test
  void aForeignClassThatTurnsOutNotToBeFinalIsStillTestedExactly() {
    assertThat(Listing.of(rewrite(FinalClasses.class), FinalClasses.class, "isTranscript"))
        .contains("isExactly");
    assertThat(ChecksTemplate.isExactly(new PreChecks.Sub(), PreChecks.Base.class)).isFalse();
    assertThat(ChecksTemplate.isExactly(new PreChecks.Base(), PreChecks.Base.class)).isTrue();
  }
}
