package io.github.fastfields.transformers.model;

import org.jspecify.annotations.Nullable;

/**
 * One instruction that a rule found, and what became of it.
 *
 * @param origin the jar or folder that the class came from
 * @param className the binary name, with dots
 * @param line the source line, or 0 if the class has no line numbers
 * @param index the position among this rule's sites in this class; the runtime names sites by it
 */
public record Site(
    String origin,
    String className,
    String method,
    String descriptor,
    @Nullable String sourceFile,
    int line,
    RuleId rule,
    int index,
    Decision decision) {

  public Outcome outcome() {
    return decision.outcome();
  }

  /** This site as it stands when its class is not rewritten after all. */
  public Site keptBecause(Reason reason) {
    if (outcome() == Outcome.KEPT) {
      return this;
    }
    Decision kept = decision.unless(reason);
    return new Site(origin, className, method, descriptor, sourceFile, line, rule, index, kept);
  }
}
