package io.github.fastfields.gradle;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import org.gradle.api.artifacts.ArtifactCollection;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.artifacts.component.ComponentIdentifier;
import org.gradle.api.artifacts.result.DependencyResult;
import org.gradle.api.artifacts.result.ResolvedArtifactResult;
import org.gradle.api.artifacts.result.ResolvedComponentResult;
import org.gradle.api.artifacts.result.ResolvedDependencyResult;
import org.gradle.api.provider.Provider;

/** The shortest chain of dependencies by which each jar came into a project. */
final class DependencyPaths {
  private DependencyPaths() {}

  /** By the path of the jar, such as {@code app, grpc-netty, netty-common}. */
  static Provider<Map<String, List<String>>> of(Configuration from, ArtifactCollection artifacts) {
    return from.getIncoming()
        .getResolutionResult()
        .getRootComponent()
        .zip(artifacts.getResolvedArtifacts(), DependencyPaths::byFile);
  }

  private static Map<String, List<String>> byFile(
      ResolvedComponentResult project, Set<ResolvedArtifactResult> artifacts) {
    Map<ComponentIdentifier, List<String>> byComponent = new HashMap<>();
    byComponent.put(project.getId(), List.of(nameOf(project)));
    Queue<ResolvedComponentResult> next = new ArrayDeque<>(List.of(project));
    while (!next.isEmpty()) {
      ResolvedComponentResult from = next.remove();
      for (DependencyResult edge : from.getDependencies()) {
        // A platform's constraint chooses a version, but brings in no jar.
        if (edge instanceof ResolvedDependencyResult resolved
            && !edge.isConstraint()
            && !byComponent.containsKey(resolved.getSelected().getId())) {
          List<String> path = new ArrayList<>(byComponent.get(from.getId()));
          path.add(nameOf(resolved.getSelected()));
          byComponent.put(resolved.getSelected().getId(), path);
          next.add(resolved.getSelected());
        }
      }
    }
    Map<String, List<String>> byFile = new TreeMap<>();
    for (ResolvedArtifactResult artifact : artifacts) {
      List<String> path = byComponent.get(artifact.getId().getComponentIdentifier());
      if (path != null) {
        byFile.put(artifact.getFile().getPath(), path);
      }
    }
    return byFile;
  }

  private static String nameOf(ResolvedComponentResult component) {
    return component.getModuleVersion() == null
        ? component.getId().getDisplayName()
        : component.getModuleVersion().getName();
  }
}
