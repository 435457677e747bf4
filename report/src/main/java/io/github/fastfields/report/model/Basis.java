package io.github.fastfields.report.model;

/** Why a finding or a jar has its {@link State}. The worst comes first. */
public enum Basis {
  NO_SUPPORTED_API(State.NEEDS_A_FIX, ""),
  NOT_READ(State.NEEDS_A_FIX, "not read"),
  NOT_OBSERVED(State.NEEDS_A_RUN, ""),
  PERMITTED(State.PERMITTED, ""),
  NOT_REACHED(State.OK, "not reached"),
  IN_THIS_RUN(State.OK, "in this run"),
  PROVEN(State.OK, "proven"),
  UNTIL_REMOVAL(State.OK, "until removal"),
  NO_UNSAFE(State.OK, "no Unsafe");

  public final State state;
  private final String reason;

  Basis(State state, String reason) {
    this.state = state;
    this.reason = reason;
  }

  /** The state, and the reason where a state has several: "ok (proven)". */
  public String label() {
    return state.label() + (reason.isEmpty() ? "" : " (" + reason + ")");
  }
}
