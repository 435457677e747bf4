package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.model.RuleId.UNSAFE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Mode;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.Rewritten;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.ToLongBiFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import sun.misc.Unsafe;

class UnsafeRuleTest {
  private static final String LINKER = Target.WITH_RUNTIME.linker();

  @ParameterizedTest
  @ValueSource(
      classes = {
        KnownOffsets.class,
        UnknownOffsets.class,
        ArrayOffsets.class,
        MisleadingOffsets.class,
        MethodReferences.class,
        OtherMembers.class
      })
  void keepsBehaviourAndRewritesEachSiteOnce(Class<?> fixture) throws Exception {
    Rewritten rewritten =
        Rewritten.of(fixture, Target.WITH_RUNTIME, UNSAFE)
            .assertSameBehaviourAndMarkedSites(UNSAFE);
    Transformer again = new Transformer(Options.DEFAULT, Target.WITH_RUNTIME);
    rewritten
        .classes()
        .forEach((name, bytes) -> assertThat(again.transform(name, bytes, "").sites()).isEmpty());
  }

  @Test
  void fromItsOwnBytesAloneItGuessesTheFieldAndTheRuntimeChecks() throws Exception {
    Rewritten.alone(OffsetsFromElsewhere.class, Target.WITH_RUNTIME, UNSAFE)
        .assertSameBehaviourAndMarkedSites(UNSAFE);
  }

  @Test
  void whereFieldsMayBeFlatTheDefaultModeLinksEveryAccessOfAReference() {
    Target target = new Target(Mode.DEFAULT, LINKER, true, Set.of(Target.Jvm.MAY_FLATTEN_FIELDS));

    assertThat(Rewritten.of(ArrayOffsets.class, target, UNSAFE).sites())
        .filteredOn(site -> site.outcome() != Outcome.KEPT)
        .extracting(site -> site.decision().operation())
        .containsExactly("getObject", "putOrderedObject");
  }

  @Test
  void addsNoMemberToAClassThatIsAlreadyLoaded() throws Exception {
    Class<?> rewritten =
        Rewritten.of(KnownOffsets.class, Target.WITH_RUNTIME.withFixedMembers(), UNSAFE)
            .assertSameBehaviourAndMarkedSites(UNSAFE)
            .load();
    assertThat(rewritten.getDeclaredMethods())
        .extracting(Method::getName)
        .noneMatch(name -> name.startsWith("fastfields"));
  }

  @Test
  void keepsWhatItWouldOnlyLinkOnAJdkThatAllowsUnsafe() {
    assertThat(
            Rewritten.of(
                    UnknownOffsets.class,
                    new Target(Mode.DEFAULT, LINKER, true, Set.of(Target.Jvm.ALLOWS_UNSAFE)),
                    UNSAFE)
                .sites())
        .extracting(site -> site.decision().reason().code())
        .containsOnly("jdk-allows-unsafe");
  }

  @Test
  void withoutLinkingItRewritesKnownFieldsAndKeepsTheRest() throws Exception {
    Target target = new Target(Mode.DEFAULT, LINKER, true, Set.of());
    assertThat(Rewritten.of(UnknownOffsets.class, target, UNSAFE).sites())
        .extracting(site -> site.decision().reason().code())
        .containsOnly("faster-on-unsafe");
    for (Class<?> fixture : List.of(KnownOffsets.class, MisleadingOffsets.class)) {
      Rewritten rewritten = Rewritten.of(fixture, target, UNSAFE);
      assertThat(rewritten.sites()).extracting(Site::outcome).contains(Outcome.DIRECT);
      Class<?> loaded = rewritten.load();
      Object expected = Rewritten.call(fixture);
      // A site makes the original call until its class has been used a hundred times.
      for (int round = 0; round < 200; round++) {
        assertThat(Rewritten.call(loaded)).isEqualTo(expected);
      }
    }
  }

  @Test
  void describesASiteAsSource() {
    assertThat(Rewritten.of(KnownOffsets.class, Target.WITH_RUNTIME, UNSAFE).sites())
        .extracting(Site::decision)
        .contains(
            Decision.direct(
                "getIntVolatile",
                KnownOffsets.class.getName() + ".state",
                "UNSAFE.getIntVolatile(this, FROM_HELPER)",
                "this.state"),
            Decision.direct(
                "compareAndSwapInt",
                KnownOffsets.class.getName() + ".state",
                "UNSAFE.compareAndSwapInt(this, FROM_HELPER, expected, value)",
                "STATE_HANDLE.compareAndSet(this, expected, value)"));
  }

  static final class Stored implements Callable<Object> {
    @Override
    public Object call() {
      return (ToLongBiFunction<Unsafe, Long> & Serializable) Unsafe::allocateMemory;
    }
  }

  @Test
  void keepsASerializableMethodReference() {
    assertThat(Rewritten.of(Stored.class, Target.WITH_RUNTIME, UNSAFE).sites())
        .isNotEmpty()
        .allSatisfy(
            site -> {
              assertThat(site.outcome()).isEqualTo(Outcome.KEPT);
              assertThat(site.decision().reason().code())
                  .isEqualTo("serializable-method-reference");
            });
  }
}
