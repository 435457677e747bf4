package io.github.fastfields.transformers.rules.unsafe;

/** No companion has this field any more. */
public final class LazySwitch {
  public static final String FIELD = "EAGER_SWITCH";

  private LazySwitch() {}
}
