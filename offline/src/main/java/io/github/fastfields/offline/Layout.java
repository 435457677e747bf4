package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.net.URLDecoder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The units as they will lie in the output folder, and which of them load classes from which. */
final class Layout {
  private final Map<Unit, Findings> findings = new LinkedHashMap<>();
  private final Map<String, Unit> byOutput = new LinkedHashMap<>();
  private final boolean hasModularApplication;

  Layout(List<Unit> units, List<Findings> found) {
    for (int i = 0; i < units.size(); i++) {
      findings.put(units.get(i), found.get(i));
      byOutput.put(units.get(i).output(), units.get(i));
    }
    hasModularApplication =
        found.stream()
            .anyMatch(
                each ->
                    each.traits().isExplicitModule() && !each.inspection().mainClasses().isEmpty());
  }

  Set<Unit> units() {
    return findings.keySet();
  }

  Findings of(Unit unit) {
    return Objects.requireNonNull(findings.get(unit));
  }

  Needs needs() {
    Needs all = findings.values().stream().map(Findings::needs).reduce(new Needs(), Needs::add);
    return all.runtime ? all : new Needs();
  }

  /** Whether the runtime's jar has to be added: it is needed, and is not among the inputs. */
  boolean lacksRuntime() {
    return needs().runtime && !byOutput.containsKey(Rewrite.RUNTIME_JAR);
  }

  /** A unit and all that it loads: by its manifest, or as an unpacked web application. */
  Set<Unit> reachedFrom(Unit start) {
    Set<Unit> reached = new LinkedHashSet<>(List.of(start));
    for (List<Unit> open = new ArrayList<>(reached); !open.isEmpty(); ) {
      for (String output : classPathOf(open.remove(open.size() - 1))) {
        Unit next = byOutput.get(output);
        if (next != null && reached.add(next)) {
          open.add(next);
        }
      }
    }
    if (start.kind() == Unit.Kind.FOLDER && of(start).traits().libraries() != null) {
      String inside = start.output() + "/";
      units().stream().filter(unit -> unit.output().startsWith(inside)).forEach(reached::add);
    }
    return reached;
  }

  /** The files that a unit's manifest names, and that lie beside its input but not its output. */
  List<String> missingFrom(Unit unit) {
    return of(unit).traits().classPath().stream()
        .map(Layout::decoded)
        .filter(url -> !url.endsWith(Rewrite.RUNTIME_JAR) && !url.startsWith("/"))
        .filter(url -> !byOutput.containsKey(resolve(unit, url)))
        .filter(url -> new File(unit.path().toFile().getParentFile(), url).isFile())
        .toList();
  }

  private List<String> classPathOf(Unit unit) {
    return of(unit).traits().classPath().stream().map(url -> resolve(unit, decoded(url))).toList();
  }

  private static String decoded(String url) {
    try {
      return URLDecoder.decode(url.replace("+", "%2B"), UTF_8);
    } catch (IllegalArgumentException malformed) {
      return url;
    }
  }

  private static String resolve(Unit unit, String relative) {
    List<String> parts = new ArrayList<>();
    for (String part : (EntryNames.folderOf(unit.output()) + relative).split("/", -1)) {
      if (part.equals("..") && !parts.isEmpty()) {
        parts.remove(parts.size() - 1);
      } else if (!part.isEmpty() && !part.equals(".")) {
        parts.add(part);
      }
    }
    return String.join("/", parts);
  }

  /**
   * The URL by which an executable jar is to name the runtime's jar, or null if it takes the
   * runtime's classes in. As an automatic module, a jar with them would clash with that jar.
   */
  @Nullable String runtimeUrlFor(Unit unit) {
    Traits traits = of(unit).traits();
    boolean mayBeAutomatic =
        !traits.isExplicitModule() && (traits.hasModuleName() || hasModularApplication);
    if (!mayBeAutomatic || findings.size() == 1) {
      return null;
    }
    int depth = (int) unit.output().chars().filter(letter -> letter == '/').count();
    return "../".repeat(depth) + Rewrite.RUNTIME_JAR;
  }
}
