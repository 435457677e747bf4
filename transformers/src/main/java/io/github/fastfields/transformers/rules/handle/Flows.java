package io.github.fastfields.transformers.rules.handle;

import io.github.fastfields.transformers.analysis.Flow;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Analyses each method at most once. */
final class Flows {
  private final Map<MethodNode, @Nullable Flow> known = new HashMap<>();

  @Nullable Flow of(ClassNode owner, MethodNode method) {
    if (!known.containsKey(method)) {
      known.put(method, Flow.of(owner.name, method));
    }
    return known.get(method);
  }
}
