package io.github.fastfields.transformers.model;

import java.util.Locale;

/** What became of a site. */
public enum Outcome {
  /** Rewritten to code that was chosen from the bytecode alone. */
  DIRECT,
  /** Rewritten to a call that the runtime links to what it meets. */
  LINKED,
  /** Left as it was, for a {@link Reason}. */
  KEPT;

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
