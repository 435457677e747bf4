package io.github.fastfields.report.model;

import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one use of fastfields found.
 *
 * @param run what the agent saw while the program ran; null for a report made at build time
 */
public record Report(
    List<Input> inputs, List<Site> sites, List<Failure> failures, @Nullable Run run) {

  /** This report as these rules made it. Without {@code unsafe}, every jar would seem clean. */
  public Report madeWith(Set<RuleId> rules) {
    if (rules.contains(RuleId.UNSAFE)) {
      return this;
    }
    Input.Notice notice = new Input.Notice("(all classes)", Input.Notice.NOT_SOUGHT);
    List<Input> noted = inputs.stream().map(input -> input.withNotice(notice)).toList();
    return new Report(noted, sites, failures, run);
  }

  /** This report with the dependency path of each jar whose origin is among the keys. */
  public Report withPaths(Map<String, List<String>> byOrigin) {
    List<Input> placed =
        inputs.stream()
            .map(input -> input.withPath(byOrigin.getOrDefault(input.origin(), input.path())))
            .toList();
    return new Report(placed, sites, failures, run);
  }
}
