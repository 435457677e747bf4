package io.github.fastfields.maven;

import io.github.fastfields.report.model.Report;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the reports of a build's modules, which may be built in parallel. */
final class ReactorReport {
  private final Set<Path> claimed = new HashSet<>();
  private final Map<String, Report> byModule = new HashMap<>();

  /** True for the first module that asks, so that a shared dependency is reported once. */
  synchronized boolean claim(Path input) {
    return claimed.add(input);
  }

  /** Returns the whole report once all {@code modules} have added theirs, and null until then. */
  synchronized @Nullable Report add(String module, Report part, List<String> modules) {
    byModule.putIfAbsent(module, part);
    if (!byModule.keySet().containsAll(modules)) {
      return null;
    }
    List<Report> parts = modules.stream().map(byModule::get).toList();
    return new Report(
        parts.stream().flatMap(each -> each.inputs().stream()).toList(),
        parts.stream().flatMap(each -> each.sites().stream()).toList(),
        parts.stream().flatMap(each -> each.failures().stream()).toList(),
        null);
  }
}
