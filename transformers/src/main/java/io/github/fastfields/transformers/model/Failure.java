package io.github.fastfields.transformers.model;

import java.util.Set;

/**
 * A class that could not be read, or that was left without a rule that failed on it.
 *
 * @param rulesLeftOut the rules that failed; empty if the failure concerns the whole class
 * @param partlyRewritten whether other rules changed the class all the same
 */
public record Failure(
    String origin,
    String className,
    String cause,
    String remedy,
    Set<RuleId> rulesLeftOut,
    boolean partlyRewritten) {

  /** A failure that leaves the whole class unchanged. */
  public Failure(String origin, String className, String cause, String remedy) {
    this(origin, className, cause, remedy, Set.of(), false);
  }

  /** This failure as it stands when its class is not rewritten after all. */
  public Failure withClassUnchanged() {
    return new Failure(origin, className, cause, remedy, rulesLeftOut, false);
  }
}
