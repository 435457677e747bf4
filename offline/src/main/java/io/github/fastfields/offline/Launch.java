package io.github.fastfields.offline;

import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out how to run the output, and what the user should know first. */
final class Launch {
  /** Holds a class path that is too long to print. */
  static final String CLASS_PATH_FILE = "fastfields-class-path.args";

  private static final int PRINTED_ENTRIES = 12;

  private final Layout layout;
  private final Path out;
  private final List<String> notes = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private @Nullable String longClassPath;

  Launch(Layout layout, Path out, boolean dropSignatures) {
    this.layout = layout;
    this.out = out;
    layout.units().forEach(this::noteNewName);
    List<Unit> code = layout.units().stream().filter(this::hasCode).toList();
    Unit executable =
        code.stream()
            .filter(unit -> runsAlone(unit, code, dropSignatures))
            .findFirst()
            .orElse(null);
    if (executable != null) {
      arguments.addAll(List.of("-jar", pathOf(executable)));
      noteMissingLibraries(executable);
    } else if (!code.isEmpty() && layout.of(code.get(0)).traits().libraries() != null) {
      String flags = ", and start its JVM with @" + out.resolve(Rewrite.ARGUMENTS);
      notes.add("Deploy " + pathOf(code.get(0)) + " as before" + (hasFlags() ? flags : "") + ".");
    } else if (!code.isEmpty()) {
      onClassPath(code);
    }
  }

  private boolean hasCode(Unit unit) {
    Traits traits = layout.of(unit).traits();
    return !unit.output().equals(Rewrite.RUNTIME_JAR)
        && (!traits.isFolderOfJars() || traits.libraries() != null);
  }

  private boolean runsAlone(Unit unit, List<Unit> code, boolean dropSignatures) {
    Traits traits = layout.of(unit).traits();
    boolean unequipped = traits.isSigned() && !dropSignatures && layout.needs().runtime;
    return traits.mainClass() != null
        && ((traits.libraries() != null && unit.equals(code.get(0)))
            || (!unequipped && layout.reachedFrom(unit).containsAll(code)));
  }

  private void onClassPath(List<Unit> code) {
    Set<String> entries = new LinkedHashSet<>();
    for (Unit unit : code) {
      entries.add(unit.kind() == Unit.Kind.CLASS_FILE ? out.toString() : pathOf(unit));
    }
    if (layout.needs().runtime) {
      entries.add(out.resolve(Rewrite.RUNTIME_JAR).toString());
      noteModulePath(code);
    }
    if (hasFlags()) {
      arguments.add("@" + out.resolve(Rewrite.ARGUMENTS));
    }
    String classPath = String.join(File.pathSeparator, entries);
    if (entries.size() > PRINTED_ENTRIES) {
      longClassPath = classPath;
      arguments.add("@" + out.resolve(CLASS_PATH_FILE));
    } else {
      arguments.addAll(List.of("-cp", classPath));
    }
    // Which jar of a folder comes first is an accident, and many libraries have a main method.
    boolean chosen = code.size() == 1 || EntryNames.folderOf(code.get(0).output()).isEmpty();
    arguments.add(chosen ? mainClassOf(layout.of(code.get(0))) : Rewrite.ANY_MAIN_CLASS);
  }

  private static String mainClassOf(Findings first) {
    String declared = first.traits().mainClass();
    Set<String> candidates = first.inspection().mainClasses();
    if (declared != null) {
      return declared.strip();
    }
    return candidates.size() == 1 ? candidates.iterator().next() : Rewrite.ANY_MAIN_CLASS;
  }

  private void noteNewName(Unit unit) {
    if (!EntryNames.fileOf(unit.output()).equals(Inputs.fileNameOf(unit.path()))) {
      notes.add(unit.path() + " is written as " + pathOf(unit) + ", since its name is taken.");
    }
  }

  private void noteMissingLibraries(Unit executable) {
    List<String> missing = layout.missingFrom(executable);
    if (!missing.isEmpty()) {
      String more = missing.size() > 1 ? " and " + (missing.size() - 1) + " more" : "";
      notes.add(
          "The Class-Path of %s names %s%s, which the output lacks. Rewrite them together."
              .formatted(executable.output(), missing.get(0), more));
    }
  }

  private void noteModulePath(List<Unit> code) {
    if (layout.of(code.get(0)).traits().isExplicitModule()) {
      String flags = String.join(" ", layout.needs().flagsFor(RuntimeJar.MODULE));
      String instead = flags.isEmpty() ? "" : ", and pass " + flags;
      notes.add(
          "To run it as modules, put "
              + Rewrite.RUNTIME_JAR
              + " on the module path"
              + instead
              + ".");
    }
  }

  private boolean hasFlags() {
    return !layout.needs().flagsFor(Needs.CLASS_PATH_CODE).isEmpty();
  }

  private String pathOf(Unit unit) {
    return out.resolve(unit.output()).toString();
  }

  /** The content of {@link #CLASS_PATH_FILE}, if the arguments name that file. */
  @Nullable String classPathFile() {
    return longClassPath == null
        ? null
        : "-cp \"" + longClassPath.replace("\\", "\\\\").replace("\"", "\\\"") + "\"\n";
  }

  List<String> notes() {
    return List.copyOf(notes);
  }

  List<String> arguments() {
    return List.copyOf(arguments);
  }
}
