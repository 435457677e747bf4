package io.github.fastfields.transformers;

import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.rules.comparison.TypeCheckRule;
import io.github.fastfields.transformers.rules.comparison.ValueEqualsRule;
import io.github.fastfields.transformers.rules.handle.ConstantHandleRule;
import io.github.fastfields.transformers.rules.handle.ReflectiveFieldRule;
import io.github.fastfields.transformers.rules.locking.LockCoarseningRule;
import io.github.fastfields.transformers.rules.locking.LockElisionRule;
import io.github.fastfields.transformers.rules.unsafe.FenceRule;
import io.github.fastfields.transformers.rules.unsafe.UnsafeRule;
import io.github.fastfields.transformers.rules.unsafe.contained.ContainedRewrite;
import io.github.fastfields.transformers.spi.Rule;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The list of rules: the one place that knows which class implements each. */
final class Rules {
  private Rules() {}

  /** The chosen rules, in the order in which they run. */
  static Map<RuleId, Rule> create(Set<RuleId> chosen, Target target) {
    Map<RuleId, Rule> rules = new EnumMap<>(RuleId.class);
    for (RuleId id : chosen) {
      rules.put(id, create(id, target.linker()));
    }
    return rules;
  }

  private static Rule create(RuleId id, @Nullable String linker) {
    return switch (id) {
      case UNSAFE -> linker == null ? new ContainedRewrite() : new UnsafeRule(linker);
      case FENCE -> new FenceRule();
      case CONSTANT_HANDLE -> new ConstantHandleRule();
      case TYPE_CHECK -> new TypeCheckRule();
      case LOCK_ELISION -> new LockElisionRule();
      case LOCK_COARSENING -> new LockCoarseningRule();
      case VALUE_EQUALS -> new ValueEqualsRule();
      case REFLECTIVE_FIELD -> new ReflectiveFieldRule();
    };
  }
}
