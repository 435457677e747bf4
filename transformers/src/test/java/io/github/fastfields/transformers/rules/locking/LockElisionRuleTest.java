package io.github.fastfields.transformers.rules.locking;

import static io.github.fastfields.transformers.model.RuleId.LOCK_ELISION;
import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.NEW;

import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.Listing;
import io.github.fastfields.transformers.testing.Rewritten;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.tree.TypeInsnNode;

class LockElisionRuleTest {
  private final Rewritten rewritten =
      Rewritten.of(Locals.class, Target.SELF_CONTAINED, LOCK_ELISION);

  @Test
  void rewritesTheMarkedSitesOnce() throws Exception {
    Listing.assertSettled(rewritten.assertSameBehaviourAndMarkedSites(LOCK_ELISION), LOCK_ELISION);
  }

  @ParameterizedTest
  @CsvSource({"loop, java/lang/StringBuilder", "indexed, java/util/ArrayList"})
  void makesTheTypeThatDoesNotLock(String method, String type) {
    assertThat(Listing.method(rewritten, Locals.class, method).instructions)
        .filteredOn(instruction -> instruction.getOpcode() == NEW)
        .map(instruction -> ((TypeInsnNode) instruction).desc)
        .contains(type)
        .doesNotContain("java/lang/StringBuffer", "java/util/Vector");
  }

  @Test
  void leavesNoMonitorOnAPlainLock() {
    assertThat(Listing.of(rewritten, Locals.class, "plainLock"))
        .doesNotContain("MONITORENTER", "MONITOREXIT");
  }
}
