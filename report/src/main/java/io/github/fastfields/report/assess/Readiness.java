package io.github.fastfields.report.assess;

/** What it takes to run a jar, or all of them, under {@code deny}. The worst comes first. */
public enum Readiness {
  NEEDS_DEFAULT_MODE("needs-default-mode", "needs default mode"),
  UNKNOWN("unknown", "not fully read"),
  READY_WITH_FLAGS("ready-with-flags", "ready with flags"),
  READY("ready", "ready for deny"),
  NO_UNSAFE("no-unsafe", "does not use Unsafe");

  public final String code;
  public final String label;

  Readiness(String code, String label) {
    this.code = code;
    this.label = label;
  }
}
