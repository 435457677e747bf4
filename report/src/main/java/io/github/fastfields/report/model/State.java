package io.github.fastfields.report.model;

import io.github.fastfields.report.text.Words;

/** What a finding, a jar or a report asks of the user. The worst comes first, and wins. */
public enum State {
  /** It fails under {@code deny} on supported API, or could not be read. */
  NEEDS_A_FIX,
  /** Only running it can tell. */
  NEEDS_A_RUN,
  /** It still uses Unsafe, as {@code permit=} allows. */
  PERMITTED,
  OK;

  /** As in "needs a fix". */
  public String label() {
    return code().replace('-', ' ');
  }

  /** The stable name for tools. */
  public String code() {
    return Words.code(this);
  }

  /** The label as the start of a sentence. */
  public String title() {
    return name().charAt(0) + label().substring(1);
  }
}
