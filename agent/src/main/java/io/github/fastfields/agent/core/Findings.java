package io.github.fastfields.agent.core;

import io.github.fastfields.transformers.Failure;
import io.github.fastfields.transformers.Result;
import io.github.fastfields.transformers.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The sites and failures so far. A class that is loaded again from the same place counts once. */
final class Findings {
  private final Map<String, Result> byClass = new ConcurrentHashMap<>();
  private final Set<String> origins = ConcurrentHashMap.newKeySet();

  void add(String origin, String className, Result result) {
    origins.add(origin);
    if (!result.sites().isEmpty() || result.failure() != null) {
      byClass.put(origin + "!" + className, new Result(Map.of(), result.sites(), result.failure()));
    }
  }

  Collection<String> origins() {
    return origins;
  }

  List<Site> sites() {
    List<Site> sites = new ArrayList<>();
    for (Result result : byClass.values()) {
      sites.addAll(result.sites());
    }
    return sites;
  }

  List<Failure> failures() {
    List<Failure> failures = new ArrayList<>();
    for (Result result : byClass.values()) {
      if (result.failure() != null) {
        failures.add(result.failure());
      }
    }
    return failures;
  }
}
