package io.github.fastfields.transformers.rules.unsafe;

import static io.github.fastfields.transformers.model.RuleId.FENCE;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.testing.Rewritten;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

class FenceRuleTest {
  @Test
  void rewritesCallsAndReferencesAndKeepsTheNullCheck() throws Exception {
    Rewritten.of(Fences.class, Target.SELF_CONTAINED, FENCE)
        .assertSameBehaviourAndMarkedSites(FENCE);
  }

  @Test
  void eachFenceKeepsItsStrength() {
    ClassNode companion = new ClassNode();
    Rewritten.of(Fences.class, Target.WITH_RUNTIME, FENCE).classes().entrySet().stream()
        .filter(entry -> entry.getKey().contains(Companion.MARKER))
        .forEach(entry -> new ClassReader(entry.getValue()).accept(companion, 0));
    List<String> calls = new ArrayList<>();
    for (var method : companion.methods) {
      for (var instruction : method.instructions) {
        if (instruction instanceof MethodInsnNode call && call.owner.endsWith("VarHandle")) {
          calls.add(method.name + " " + call.name);
        }
      }
    }
    assertThat(calls)
        .containsExactly(
            "loadFence$0 acquireFence",
            "storeFence$1 releaseFence",
            "fullFence$2 fullFence",
            "fullFence$3 fullFence");
  }
}
