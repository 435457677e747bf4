package io.github.fastfields.report.assess;

import io.github.fastfields.report.text.Words;

/** How far a jar is known to do with supported API alone. The worst comes first. */
public enum Standing {
  IN_THE_WAY("in the way"),
  NOT_READ("not fully read"),
  UNDECIDED("a run must decide"),
  PERMITTED("permitted"),
  NOT_SEEN("not seen to run"),
  PASSED("ready in this run"),
  PROVEN("ready, as proven"),
  UNTIL_REMOVAL("fine until removal"),
  NO_UNSAFE("does not use Unsafe");

  public final String label;

  Standing(String label) {
    this.label = label;
  }

  /** The stable name for tools. */
  public String code() {
    return Words.code(this);
  }
}
