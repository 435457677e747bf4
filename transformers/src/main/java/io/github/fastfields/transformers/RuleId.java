package io.github.fastfields.transformers;

import io.github.fastfields.transformers.coarsening.LockCoarseningRule;
import io.github.fastfields.transformers.elision.LockElisionRule;
import io.github.fastfields.transformers.equality.ValueEqualsRule;
import io.github.fastfields.transformers.fence.FenceRule;
import io.github.fastfields.transformers.handle.ConstantHandleRule;
import io.github.fastfields.transformers.typecheck.TypeCheckRule;
import io.github.fastfields.transformers.unsafe.UnsafeRule;

/** Every rule, in the order in which they run. */
public enum RuleId {
  UNSAFE("unsafe", true),
  FENCE("fence", true),
  CONSTANT_HANDLE("constant-handle", true),
  TYPE_CHECK("type-check", true),
  LOCK_ELISION("lock-elision", false),
  LOCK_COARSENING("lock-coarsening", false),
  VALUE_EQUALS("value-equals", false);

  private final String label;
  private final boolean onByDefault;

  RuleId(String label, boolean onByDefault) {
    this.label = label;
    this.onByDefault = onByDefault;
  }

  /** The name in options and reports. */
  public String label() {
    return label;
  }

  public boolean onByDefault() {
    return onByDefault;
  }

  Rule create() {
    return switch (this) {
      case UNSAFE -> new UnsafeRule();
      case FENCE -> new FenceRule();
      case CONSTANT_HANDLE -> new ConstantHandleRule();
      case TYPE_CHECK -> new TypeCheckRule();
      case LOCK_ELISION -> new LockElisionRule();
      case LOCK_COARSENING -> new LockCoarseningRule();
      case VALUE_EQUALS -> new ValueEqualsRule();
    };
  }
}
