package io.github.fastfields.transformers.rules.handle;

import static io.github.fastfields.transformers.model.RuleId.CONSTANT_HANDLE;
import static io.github.fastfields.transformers.model.RuleId.TYPE_CHECK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.Listing;
import io.github.fastfields.transformers.testing.Rewritten;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Type;

class LifetimesTest {
  private static Rewritten rewrite(Class<?> fixture) {
    return Rewritten.of(fixture, Target.SELF_CONTAINED, CONSTANT_HANDLE, TYPE_CHECK);
  }

  @ParameterizedTest
  @ValueSource(classes = {Lifetimes.class, Versions.class})
  void pinsOnlyWhatIsSafeToHold(Class<?> fixture) throws Exception {
    Rewritten rewritten =
        rewrite(fixture)
            .assertSameBehaviourAndMarkedSites(CONSTANT_HANDLE)
            .assertSameBehaviourAndMarkedSites(TYPE_CHECK);
    Listing.assertSettled(rewritten, CONSTANT_HANDLE);
  }

  @Test
  void handlesClassesAndLoadersAreFreed() throws Exception {
    assertThat((String) Rewritten.call(rewrite(Lifetimes.class).load()))
        .contains(
            "lent VarHandle freed: true",
            "hidden class freed: true",
            "replaced handles' loader freed: true");
  }

  @Test
  void eachHiddenCopyHasItsOwnHandleAndCanBeUnloaded() throws Exception {
    Rewritten rewritten = rewrite(Copied.class);
    var lookup = (MethodHandles.Lookup) rewritten.load().getMethod("lookup").invoke(null);
    byte[] bytes = rewritten.classes().get(Type.getInternalName(Copied.class));

    List<WeakReference<?>> copies = List.of(runCopy(lookup, bytes), runCopy(lookup, bytes));

    for (int attempt = 0; attempt < 5; attempt++) {
      System.gc();
    }
    assertThat(copies).allMatch(copy -> copy.get() == null);
    assertThat(rewritten.sites()).hasSize(3).allMatch(site -> site.outcome() == Outcome.DIRECT);
    assertThat(Listing.of(rewritten, Copied.class, "check")).contains("fastfields$check$failure");
  }

  @SuppressWarnings("unchecked")
  private static WeakReference<?> runCopy(MethodHandles.Lookup lookup, byte[] bytes)
      throws Exception {
    Class<?> hidden = lookup.defineHiddenClass(bytes, true).lookupClass();
    var copy = (Function<Object, Object>) hidden.getConstructor().newInstance();
    assertThat(copy.apply(1)).isEqualTo(10);
    assertThatIllegalArgumentException().isThrownBy(() -> copy.apply("text"));
    return new WeakReference<>(hidden);
  }
}
