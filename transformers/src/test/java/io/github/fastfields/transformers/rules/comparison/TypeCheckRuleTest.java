package io.github.fastfields.transformers.rules.comparison;

import static io.github.fastfields.transformers.model.RuleId.TYPE_CHECK;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.model.Mode;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.testing.Listing;
import io.github.fastfields.transformers.testing.Rewritten;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;

class TypeCheckRuleTest {
  private static Rewritten rewrite(Class<?> fixture) {
    return Rewritten.of(fixture, Target.SELF_CONTAINED, TYPE_CHECK);
  }

  @ParameterizedTest
  @ValueSource(classes = {PreChecks.class, SlowPaths.class})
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
  void peelsAThrowWhoseExceptionIsCast() {
    assertThat(Listing.of(rewrite(PreChecks.class), PreChecks.class, "castThrow"))
        .contains("fastfields$castThrow$failure");
  }

  @Test
  void aLoadedClassIsRewrittenWithoutPeeling() throws Exception {
    Rewritten rewritten =
        Rewritten.of(PreChecks.class, new Target(Mode.LINK, "linker", false, Set.of()), TYPE_CHECK)
            .assertSameBehaviourAndMarkedSites(TYPE_CHECK);
    assertThat(Listing.classOf(rewritten, PreChecks.class).methods)
        .noneMatch(method -> method.name.startsWith(ClassEdit.MEMBER_PREFIX));
  }

  @ParameterizedTest
  @ValueSource(
      classes = {
        FinalClasses.class,
        FinalClasses.Leaf.class,
        FinalClasses.Open.class,
        FinalClasses.Closed.class
      })
  void aClassWithOnlyExactTestsIsNotEvenParsed(Class<?> fixture) {
    byte[] bytes = Rewritten.read(Type.getInternalName(fixture));
    assertThat(new TypeCheckRule().mayApply(new ClassScan(bytes, new ClassReader(bytes))))
        .isFalse();
  }

  @Test
  void leavesTestsAgainstFinalClassesAlone() throws Exception {
    assertThat(rewrite(FinalClasses.class).assertSameBehaviourAndMarkedSites(TYPE_CHECK).sites())
        .isEmpty();
  }
}
