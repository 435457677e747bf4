package io.github.fastfields.report.model;

import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Everything that one run of fastfields found.
 *
 * @param run what the agent saw while the program ran; null for a report made at build time
 */
public record Report(
    List<Input> inputs, List<Site> sites, List<Failure> failures, @Nullable Run run) {}
