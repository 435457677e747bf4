package io.github.fastfields.transformers.model;

/** Every rule, in the order in which they run. */
public enum RuleId {
  UNSAFE("unsafe", true),
  FENCE("fence", true),
  CONSTANT_HANDLE("constant-handle", true),
  TYPE_CHECK("type-check", true),
  LOCK_ELISION("lock-elision", false),
  LOCK_COARSENING("lock-coarsening", false),
  VALUE_EQUALS("value-equals", false),
  REFLECTIVE_FIELD("reflective-field", false);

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
}
