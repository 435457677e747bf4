package io.github.fastfields.offline;

import static java.util.stream.Collectors.joining;

import io.github.fastfields.offline.files.ContainerMetadata;
import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.InputFile;
import io.github.fastfields.offline.files.Inputs;
import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.offline.inspect.ContainerResult;
import io.github.fastfields.offline.inspect.JvmRequirements;
import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.model.RuleId;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out how to run the output, and what the user should know first. */
final class Launch {

  private static final int PRINTED_ENTRIES = 12;
  private static final String DENY = "--sun-misc-unsafe-memory-access=deny";
  private static final String EMBED =
      "To silence an executable jar with no flag, use embed instead.";
  private static final String FINAL_FIELDS = "--enable-final-field-mutation=";

  private final OutputLayout layout;
  private final Path out;
  private final List<String> notes = new ArrayList<>();
  private final List<String> arguments = new ArrayList<>();
  private @Nullable String longClassPath;
  private boolean startsAgent;

  Launch(OutputLayout layout, Path out) {
    this.layout = layout;
    this.out = out;
    layout.inputFiles().forEach(this::noteNewName);
    noteOpenedPackages();
    List<InputFile> code = layout.inputFiles().stream().filter(this::hasCode).toList();
    InputFile executable =
        code.stream().filter(inputFile -> runsAlone(inputFile, code)).findFirst().orElse(null);
    InputFile first = layout.inputFiles().stream().findFirst().orElse(null);
    if (executable != null) {
      arguments.addAll(List.of("-jar", pathOf(executable)));
      notes.addAll(
          missingLibraries(
              executable.output(), layout.missingFrom(executable), "Rewrite them together."));
      startsAgent = layout.of(executable).metadata().startsAgent();
      return;
    }
    if (first != null && isDistribution(first)) {
      noteOwnScripts(first);
    } else if (!code.isEmpty() && isDeployed(layout.of(code.get(0)).metadata())) {
      String flags = ", and start its JVM with @" + out.resolve(OwnFiles.ARGUMENTS);
      notes.add("Deploy " + pathOf(code.get(0)) + " as before" + (hasFlags() ? flags : "") + ".");
    } else if (!code.isEmpty()) {
      onClassPath(code);
    }
    if (layout.requirements().finalFields) {
      notes.add(
          "It may write final fields. On JDK 26 and later, add %s after java; earlier JDKs refuse that flag."
              .formatted(FINAL_FIELDS + JvmRequirements.CLASS_PATH_CODE));
    }
  }

  private static boolean isDeployed(ContainerMetadata metadata) {
    return metadata.libraries() != null || metadata.isEar();
  }

  private boolean isDistribution(InputFile inputFile) {
    ContainerMetadata metadata = layout.of(inputFile).metadata();
    return metadata.holdsOnlyJars()
        && !isDeployed(metadata)
        && (metadata.hasScripts() || inputFile.kind() == InputFile.FileKind.ARCHIVE);
  }

  private void noteOwnScripts(InputFile distribution) {
    boolean packed = distribution.kind() == InputFile.FileKind.ARCHIVE;
    notes.add(
        (packed
                ? "Unpack %s, and start it as before."
                : "Start %s with its own scripts, as before.")
            .formatted(pathOf(distribution)));
    if (hasFlags()) {
      notes.add(
          "Under deny it needs these flags, in its script or in the variable JDK_JAVA_OPTIONS: "
              + String.join(" ", layout.requirements().flagsFor(JvmRequirements.CLASS_PATH_CODE)));
    }
    if (layout.requirements().runtime && layout.hasModularApplication()) {
      notes.add(
          "If a script lists a module path, add the %s that lies beside the jars to it, and pass @%s."
              .formatted(
                  OwnFiles.RUNTIME_JAR,
                  out.toAbsolutePath().normalize().resolve(OwnFiles.MODULE_ARGUMENTS)));
    }
  }

  /** Unlike the agent, a flag or a manifest opens a package to all code, so the user is told. */
  private void noteOpenedPackages() {
    for (String opened : layout.requirements().opens) {
      String needers =
          layout.inputFiles().stream()
              .flatMap(inputFile -> layout.of(inputFile).withNested())
              .filter(found -> found.ownRequirements().opens.contains(opened))
              .map(
                  found ->
                      EntryNames.fileOf(found.metadata().origin().replace(File.separatorChar, '/')))
              .distinct()
              .collect(joining(", "));
      notes.add("The output opens %s to the class path, for %s.".formatted(opened, needers));
    }
  }

  private boolean hasCode(InputFile inputFile) {
    ContainerMetadata metadata = layout.of(inputFile).metadata();
    return !EntryNames.fileOf(inputFile.output()).equals(OwnFiles.RUNTIME_JAR)
        && (!metadata.holdsOnlyJars() || isDeployed(metadata));
  }

  private boolean runsAlone(InputFile inputFile, List<InputFile> code) {
    ContainerMetadata metadata = layout.of(inputFile).metadata();
    boolean unequipped = layout.of(inputFile).isFrozen() && layout.requirements().runtime;
    return metadata.mainClass() != null
        && ((metadata.libraries() != null && inputFile.equals(code.get(0)))
            || (!unequipped && layout.reachedFrom(inputFile).containsAll(code)));
  }

  private void onClassPath(List<InputFile> code) {
    Set<String> entries = new LinkedHashSet<>();
    for (InputFile inputFile : code) {
      entries.add(
          inputFile.kind() == InputFile.FileKind.CLASS_FILE ? out.toString() : pathOf(inputFile));
    }
    if (layout.requirements().runtime) {
      entries.add(out.resolve(OwnFiles.RUNTIME_JAR).toString());
      noteModulePath(code);
    }
    if (hasFlags()) {
      arguments.add("@" + out.resolve(OwnFiles.ARGUMENTS));
    }
    String classPath = String.join(File.pathSeparator, entries);
    if (entries.size() > PRINTED_ENTRIES) {
      longClassPath = classPath;
      arguments.add("@" + out.resolve(OwnFiles.CLASS_PATH));
    } else {
      arguments.addAll(List.of("-cp", classPath));
    }
    // Which jar of a folder comes first is an accident, and many libraries have a main method.
    boolean chosen = code.size() == 1 || !code.get(0).isInFolder();
    arguments.add(chosen ? mainClassOf(layout.of(code.get(0))) : Rewrite.ANY_MAIN_CLASS);
  }

  private static String mainClassOf(ContainerResult first) {
    String declared = first.metadata().mainClass();
    Set<String> candidates = first.inspection().mainClasses();
    if (declared != null) {
      return declared.strip();
    }
    return candidates.size() == 1 ? candidates.iterator().next() : Rewrite.ANY_MAIN_CLASS;
  }

  private void noteNewName(InputFile inputFile) {
    if (inputFile.kind() != InputFile.FileKind.CLASS_FILE
        && !EntryNames.fileOf(inputFile.output()).equals(Inputs.fileNameOf(inputFile.path()))) {
      notes.add(
          inputFile.path() + " is written as " + pathOf(inputFile) + ", since its name is taken.");
    }
  }

  /** A note on the files that a jar's manifest names in vain, if there are any. */
  static List<String> missingLibraries(String jar, List<String> missing, String remedy) {
    String more = missing.size() > 1 ? " and " + (missing.size() - 1) + " more" : "";
    return missing.isEmpty()
        ? List.of()
        : List.of(
            "The Class-Path of %s names %s%s, which the output lacks. %s"
                .formatted(jar, missing.get(0), more, remedy));
  }

  private void noteModulePath(List<InputFile> code) {
    if (layout.of(code.get(0)).metadata().isExplicitModule()) {
      notes.add(
          "To run it as modules, put %s on the module path, and pass @%s."
              .formatted(OwnFiles.RUNTIME_JAR, out.resolve(OwnFiles.MODULE_ARGUMENTS)));
    }
  }

  private boolean hasFlags() {
    return !layout.requirements().flagsFor(JvmRequirements.CLASS_PATH_CODE).isEmpty();
  }

  private String pathOf(InputFile inputFile) {
    return out.resolve(inputFile.output()).toString();
  }

  /** The content of {@link OwnFiles#CLASS_PATH}, if the arguments name that file. */
  @Nullable String classPathFile() {
    return longClassPath == null
        ? null
        : "-cp \"" + longClassPath.replace("\\", "\\\\").replace("\"", "\\\"") + "\"\n";
  }

  /** The last of them says whether the JDK will still warn. */
  List<String> notes(Report report) throws IOException {
    JvmRequirements requirements = layout.requirements();
    List<String> all = new ArrayList<>(notes);
    if (startsAgent) {
      all.add("The JDK will not warn of Unsafe, since java -jar starts the embedded agent.");
    } else if (!Check.of(report, null).passed()) {
      all.add(
          "Something still needs a fix: JDK 24 and later may warn of it, and deny may refuse it. "
              + EMBED);
    } else if (requirements.runtime && !requirements.internalApi) {
      all.add(
          "JDK 24 and later can still warn once, unless you add " + DENY + " after java. " + EMBED);
    } else if (requirements.runtime
        || report.sites().stream().anyMatch(site -> site.rule() == RuleId.UNSAFE)) {
      all.add("The JDK will not warn of Unsafe.");
    }
    return List.copyOf(all);
  }

  List<String> arguments() {
    return List.copyOf(arguments);
  }
}
