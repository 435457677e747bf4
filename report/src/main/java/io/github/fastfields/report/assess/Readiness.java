package io.github.fastfields.report.assess;

/** The verdict as tools read it: a {@link Standing} in the five codes that JSON has always had. */
public enum Readiness {
  NEEDS_DEFAULT_MODE("needs-default-mode"),
  UNKNOWN("unknown"),
  READY_WITH_FLAGS("ready-with-flags"),
  READY("ready"),
  NO_UNSAFE("no-unsafe");

  public final String code;

  Readiness(String code) {
    this.code = code;
  }
}
