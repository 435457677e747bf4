package io.github.fastfields.offline;

import io.github.fastfields.offline.files.Changes;
import io.github.fastfields.offline.files.ClassRoots;
import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.ContainerMetadata;
import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.offline.inspect.ContainerResult;
import io.github.fastfields.offline.inspect.JvmRequirements;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** Adds to a container what its rewritten classes need: the runtime, and entries that name it. */
final class Packaging {
  private static final String JAR_INDEX = "META-INF/INDEX.LIST";

  private final Container container;
  private final ContainerResult found;
  private final ContainerMetadata metadata;
  private final Changes changes;
  private final Descriptors descriptors;

  private boolean hasRuntime;
  private boolean namesRuntime;

  Packaging(Container container, ContainerResult found) throws IOException {
    this.container = container;
    this.found = found;
    metadata = found.metadata();
    changes = found.changes();
    descriptors = new Descriptors(container, changes);
    hasRuntime = metadata.hasRuntime();
  }

  /** For the archive that is the entry {@code name} of {@code outer}. */
  void asNested(Container outer, ContainerResult inOuter, String name) throws IOException {
    if (found.isFrozen()) {
      return;
    }
    if (EntryNames.fileOf(name).equals(OwnFiles.RUNTIME_JAR) && hasRuntime) {
      // The runtime of an earlier release may lack what the classes call now.
      inOuter.changes().put(outer, name, RuntimeJar.bytes());
      found.replaceRuntime();
      return;
    }
    ContainerMetadata around = inOuter.metadata();
    if (around.holdsOnlyJars() && around.libraries() == null) {
      asApplication(List.of(found), false, true);
      if (namesRuntime) {
        String beside = EntryNames.folderOf(name) + OwnFiles.RUNTIME_JAR;
        inOuter.changes().put(outer, beside, RuntimeJar.bytes());
      }
      return;
    }
    ModuleInfo.requireRuntime(container, found);
    addToLibraries(List.of(found));
    // Elsewhere it is for a class loader of the application's own, which may hide the class path.
    if (around.libraries() == null || !(name.startsWith(around.libraries()) || around.isEar())) {
      takeRuntimeInIfCalled();
    }
    descriptors.finish();
  }

  /** Lets a jar that has no folder of libraries run with no other file. */
  void takeRuntimeInIfCalled() throws IOException {
    if (!found.isFrozen() && metadata.libraries() == null && found.ownRequirements().runtime) {
      takeRuntimeIn();
    }
  }

  /**
   * For an input file, which if it is executable must run with no flag and no other file.
   *
   * @param reached this file and the others that it loads classes from
   * @param mustNameRuntime whether an executable jar names the runtime's jar, or takes it in
   * @param inDistribution whether a script may list this jar, and would not list the runtime's
   */
  void asApplication(List<ContainerResult> reached, boolean mustNameRuntime, boolean inDistribution)
      throws IOException {
    if (found.isFrozen()) {
      return;
    }
    ModuleInfo.requireRuntime(container, found);
    addToLibraries(reached);
    JvmRequirements requirements = ContainerResult.requirementsOf(reached);
    if (metadata.mainClass() != null && requirements.runtime) {
      descriptors.addWords("Add-Opens", requirements.opens);
      if (requirements.internalApi) {
        descriptors.addWords("Add-Exports", List.of(JvmRequirements.INTERNAL_API));
      }

      if (requirements.nativeAccess) {
        descriptors.set("Enable-Native-Access", JvmRequirements.CLASS_PATH_CODE);
      }
      if (requirements.finalFields) {
        descriptors.set("Enable-Final-Field-Mutation", JvmRequirements.CLASS_PATH_CODE);
      }
      if (metadata.libraries() == null || found.inspection().launcherNeedsRuntime()) {
        addToClassPath(mustNameRuntime);
      }
    } else if (inDistribution && metadata.libraries() == null && found.ownRequirements().runtime) {
      addToClassPath(true);
    }
    descriptors.finish();
  }

  /** For when modules whose hashes this one may have recorded are rewritten. */
  void dropModuleHashes() throws IOException {
    if (!found.isFrozen()) {
      ModuleInfo.dropHashes(container, found);
    }
  }

  /** Whether the manifest now names the runtime's jar, which has to be put beside this one. */
  boolean namesRuntime() {
    return namesRuntime;
  }

  private void addToClassPath(boolean byName) throws IOException {
    if (metadata.classPath().contains(OwnFiles.RUNTIME_JAR) || (byName && !hasRuntime)) {
      descriptors.addWords("Class-Path", List.of(OwnFiles.RUNTIME_JAR));
      namesRuntime = true;
      // JDK 17 reads this index instead of Class-Path. Later JDKs ignore it.
      if (container.names().contains(JAR_INDEX)) {
        changes.remove(JAR_INDEX);
      }
    } else {
      takeRuntimeIn();
    }
  }

  private void takeRuntimeIn() throws IOException {
    hasRuntime = true;
    found.replaceRuntime();
    if (container.names().contains(OwnFiles.EMBEDDED_AGENT + EntryNames.CLASS)) {
      // An embedded agent has a runtime of its own in the same place.
      return;
    }
    ModuleInfo.edit(container, found);
    Map<String, byte[]> classes = RuntimeJar.classes();
    for (Map.Entry<String, byte[]> entry : classes.entrySet()) {
      changes.put(container, entry.getKey(), entry.getValue());
    }
    // An earlier release's runtime may have had other classes.
    container.names().stream()
        .filter(name -> RuntimeJar.owns(name) || name.startsWith(EntryNames.VERSIONS))
        .filter(name -> RuntimeJar.owns(ClassRoots.withoutRoot(name)) && !classes.containsKey(name))
        .forEach(changes::remove);
  }

  private void addToLibraries(List<ContainerResult> reached) throws IOException {
    List<ContainerResult> all = reached.stream().flatMap(ContainerResult::withNested).toList();
    String libraries = metadata.libraries();
    if (libraries != null
        && all.stream().anyMatch(each -> each.ownRequirements().runtime)
        && all.stream().noneMatch(this::isRuntimeAmongLibraries)) {
      descriptors.addLibrary(libraries, OwnFiles.RUNTIME_JAR, RuntimeJar.bytes());
    }
  }

  /** Whether the application already depends on the runtime. */
  private boolean isRuntimeAmongLibraries(ContainerResult jar) {
    String origin = jar.metadata().origin().replace('\\', '/');
    return jar.metadata().hasRuntime()
        && EntryNames.folderOf(origin).endsWith("/" + metadata.libraries());
  }
}
