package io.github.fastfields.transformers.rules.comparison;

/**
 * The test that {@link ClassTestRewriter} copies into a companion. It is small enough for C1 to
 * inline.
 */
final class InstanceTestTemplate {
  private InstanceTestTemplate() {}

  /** A null class equals no object's class, and must not throw here. */
  static boolean isInstance(Object object, Class<?> type) {
    return type != null && type.isInstance(object);
  }
}
