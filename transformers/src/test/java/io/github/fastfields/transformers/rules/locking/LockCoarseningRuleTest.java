package io.github.fastfields.transformers.rules.locking;

import static io.github.fastfields.transformers.model.RuleId.LOCK_COARSENING;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Listing;
import io.github.fastfields.transformers.testing.Rewritten;
import java.util.List;
import org.apache.tools.ant.Task;
import org.apache.tools.ant.taskdefs.Redirector;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.Type;

class LockCoarseningRuleTest {
  private final Rewritten rewritten =
      Rewritten.of(Blocks.class, Target.SELF_CONTAINED, LOCK_COARSENING);

  @Test
  void rewritesTheMarkedSitesOnce() throws Exception {
    rewritten.assertSameBehaviourAndMarkedSites(LOCK_COARSENING);
    Listing.assertSettled(rewritten, LOCK_COARSENING);
  }

  @Test
  void threeBlocksLockOnce() {
    assertThat(Listing.of(rewritten, Blocks.class, "three")).containsOnlyOnce("MONITORENTER");
  }

  @Test
  void joinsBlocksInAnt() throws Exception {
    String name = Type.getInternalName(Redirector.class);
    Options options = Options.of(List.of(LOCK_COARSENING.label()), List.of(), List.of());
    Result result =
        new Transformer(options, Target.SELF_CONTAINED)
            .transform(name, Rewritten.read(name), "ant");
    assertThat(result.sites())
        .filteredOn(site -> site.outcome() == Outcome.DIRECT)
        .map(Site::method)
        .containsExactly("setCreateEmptyFiles");

    Class<?> type = new BytesLoader(result.classes()).loadClass(Redirector.class.getName());
    Object redirector = type.getConstructor(Task.class).newInstance((Task) null);
    type.getMethod("setCreateEmptyFiles", boolean.class).invoke(redirector, false);
    assertThat(redirector)
        .extracting("createEmptyFilesOut", "createEmptyFilesErr")
        .containsExactly(false, false);
  }
}
