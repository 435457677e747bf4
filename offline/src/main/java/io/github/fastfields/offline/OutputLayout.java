package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fastfields.offline.files.ContainerMetadata;
import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.InputFile;
import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.offline.inspect.ContainerResult;
import io.github.fastfields.offline.inspect.JvmRequirements;
import java.io.File;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * The input files as they will lie in the output folder, and which of them load classes from which.
 */
final class OutputLayout {
  private final Map<InputFile, ContainerResult> results = new LinkedHashMap<>();
  private final Map<String, InputFile> byOutput = new LinkedHashMap<>();
  private final boolean hasModularApplication;

  OutputLayout(List<InputFile> inputFiles, List<ContainerResult> found) {
    for (int i = 0; i < inputFiles.size(); i++) {
      results.put(inputFiles.get(i), found.get(i));
      byOutput.put(inputFiles.get(i).output(), inputFiles.get(i));
    }
    hasModularApplication =
        found.stream()
            .anyMatch(
                each ->
                    each.metadata().isExplicitModule()
                        && !each.inspection().mainClasses().isEmpty());
  }

  Set<InputFile> inputFiles() {
    return results.keySet();
  }

  ContainerResult of(InputFile inputFile) {
    return Objects.requireNonNull(results.get(inputFile));
  }

  JvmRequirements requirements() {
    JvmRequirements all = ContainerResult.requirementsOf(results.values());
    return all.runtime ? all : new JvmRequirements();
  }

  /** Whether the runtime is needed, and some input is made for the module path. */
  boolean mayRunAsModules() {
    return requirements().runtime
        && inputFiles().stream()
            .filter(inputFile -> !inputFile.output().endsWith(OwnFiles.RUNTIME_JAR))
            .anyMatch(inputFile -> of(inputFile).metadata().hasModuleName());
  }

  boolean changesOtherThan(InputFile one) {
    return inputFiles().stream().anyMatch(other -> !other.equals(one) && of(other).changed());
  }

  /** An input file and all that it loads: by its manifest, or as an unpacked web application. */
  Set<InputFile> reachedFrom(InputFile start) {
    Set<InputFile> reached = new LinkedHashSet<>(List.of(start));
    for (List<InputFile> open = new ArrayList<>(reached); !open.isEmpty(); ) {
      for (String output : classPathOf(open.remove(open.size() - 1))) {
        InputFile next = byOutput.get(output);
        if (next != null && reached.add(next)) {
          open.add(next);
        }
      }
    }
    if (start.kind() == InputFile.FileKind.FOLDER && of(start).metadata().libraries() != null) {
      String inside = start.output() + "/";
      inputFiles().stream()
          .filter(inputFile -> inputFile.output().startsWith(inside))
          .forEach(reached::add);
    }
    return reached;
  }

  /** The files that a jar's manifest names, and that lie beside its input but not its output. */
  List<String> missingFrom(InputFile inputFile) {
    return of(inputFile).metadata().classPath().stream()
        .map(OutputLayout::decoded)
        .filter(url -> !url.endsWith(OwnFiles.RUNTIME_JAR) && !url.startsWith("/"))
        .filter(url -> !byOutput.containsKey(resolve(inputFile, url)))
        .filter(url -> new File(inputFile.path().toFile().getParentFile(), url).isFile())
        .toList();
  }

  private List<String> classPathOf(InputFile inputFile) {
    return of(inputFile).metadata().classPath().stream()
        .map(url -> resolve(inputFile, decoded(url)))
        .toList();
  }

  static String decoded(String url) {
    try {
      return URLDecoder.decode(url.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException malformed) {
      return url;
    }
  }

  private static String resolve(InputFile inputFile, String relative) {
    List<String> parts = new ArrayList<>();
    for (String part : (EntryNames.folderOf(inputFile.output()) + relative).split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty()) {
        parts.remove(parts.size() - 1);
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }

  boolean hasModularApplication() {
    return hasModularApplication;
  }

  /**
   * Whether an executable jar is to name the runtime's jar beside it, and not take the runtime's
   * classes in. As an automatic module, a jar with them would clash with that jar.
   */
  boolean mustNameRuntime(InputFile inputFile) {
    ContainerMetadata metadata = of(inputFile).metadata();
    return results.size() > 1
        && !metadata.isExplicitModule()
        && (metadata.hasModuleName() || hasModularApplication);
  }

  /** Whether a jar lies in an input folder that has no folder of libraries for the runtime. */
  boolean isInDistribution(InputFile inputFile) {
    InputFile top = byOutput.get(inputFile.output().split("/", 2)[0]);
    return inputFile.isInFolder() && top != null && of(top).metadata().libraries() == null;
  }
}
