package io.github.fastfields.transformers.model;

/** How fastfields is used: three modes of the agent, and two kinds of rewritten files. */
public enum Mode {
  /** The agent keeps Unsafe working, and rewrites only the calls that are proven to act alike. */
  DEFAULT,
  /** The agent links every call that {@code deny} refuses, and Unsafe remains the last resort. */
  LINK,
  /** As {@link #LINK}, but a last resort is refused unless {@code permit=} names it. */
  STRICT,
  /** Rewritten files that run beside {@code fastfields-runtime.jar}. */
  WITH_RUNTIME,
  /** Rewritten files that name only JDK types. */
  SELF_CONTAINED;

  /** Whether the output is written to files, so that its loader finds companions on first use. */
  public boolean isBuildTime() {
    return this == WITH_RUNTIME || this == SELF_CONTAINED;
  }

  /** Whether a call whose field is not known goes to the runtime, instead of being kept. */
  public boolean linksUnsafe() {
    return this != DEFAULT && this != SELF_CONTAINED;
  }
}
