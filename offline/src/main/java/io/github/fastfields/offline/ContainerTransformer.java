package io.github.fastfields.offline;

import io.github.fastfields.offline.files.Archive;
import io.github.fastfields.offline.files.ArchiveWriter;
import io.github.fastfields.offline.files.Changes;
import io.github.fastfields.offline.files.ClassRoots;
import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.ContainerMetadata;
import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.FileProblem;
import io.github.fastfields.offline.files.InputFile;
import io.github.fastfields.offline.files.Limits;
import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.offline.files.PackageIndex;
import io.github.fastfields.offline.files.PackageIndex.Opener;
import io.github.fastfields.offline.files.Region;
import io.github.fastfields.offline.files.Signatures;
import io.github.fastfields.offline.files.Spool;
import io.github.fastfields.offline.inspect.ContainerResult;
import io.github.fastfields.offline.inspect.OffsetFlow;
import io.github.fastfields.offline.inspect.OffsetGuards;
import io.github.fastfields.offline.inspect.UncalledHelpers;
import io.github.fastfields.offline.inspect.UnreadFiles;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.spi.ClassScan;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipException;
import org.objectweb.asm.Opcodes;

/** Puts every class of a container, and of the archives nested in it, through the transformer. */
final class ContainerTransformer {
  /** Transforms one input from the start. */
  private interface InputVisit {
    ContainerResult run() throws IOException;
  }

  private final Transformer transformer;
  private final Offline.Settings settings;
  private final Spool spool;
  private final boolean writing;
  private final Offline.Progress progress;
  private final OffsetFlow offsets = new OffsetFlow();
  private OffsetGuards guards = OffsetGuards.NONE;

  /** With {@code writing} the changes are kept; a scan needs only to know of them. */
  ContainerTransformer(
      Transformer transformer,
      Offline.Settings settings,
      Spool spool,
      boolean writing,
      Offline.Progress progress) {
    this.transformer = transformer;
    this.settings = settings;
    this.spool = spool;
    this.writing = writing;
    this.progress = progress;
  }

  List<ContainerResult> visit(List<InputFile> inputFiles, PackageIndex index) throws IOException {
    Container together = InputFile.classFilesIn(inputFiles);
    ClassScope classFiles = new ClassScope(together, () -> together, List.of(index));
    List<InputVisit> visits = new ArrayList<>();
    for (InputFile inputFile : inputFiles) {
      int done = visits.size();
      Consumer<String> starting = at -> progress.starting(at, done, inputFiles.size());
      visits.add(
          () -> {
            try (Container container = inputFile.open()) {
              starting.accept(container.origin());
              if (container instanceof Archive archive) {
                Limits limits = Limits.admitting(archive);
                return visit(archive, inputFile::open, List.of(index), limits, 0, starting);
              }
              if (inputFile.kind() == InputFile.FileKind.CLASS_FILE) {
                return visit(container, classFiles);
              }
              ContainerResult found =
                  visit(container, new ClassScope(container, inputFile::open, List.of(index)));
              UnreadFiles.in(inputFile.path(), inputFiles).forEach(found::add);
              return found;
            } catch (IOException problem) {
              throw FileProblem.reading(inputFile.path(), problem);
            }
          });
    }
    return run(visits);
  }

  ContainerResult visitAlone(Container folder, PackageIndex index) throws IOException {
    ClassScope scope = new ClassScope(folder, () -> folder, List.of(index));
    return run(List.of(() -> visit(folder, scope))).get(0);
  }

  /**
   * Where an offset goes is known only once every jar has been seen. If one must not be computed,
   * the input that asks for it is visited again, to guard that site.
   */
  private List<ContainerResult> run(List<InputVisit> visits) throws IOException {
    List<ContainerResult> found = new ArrayList<>();
    for (InputVisit visit : visits) {
      found.add(visit.run());
    }
    guards = offsets.guards();
    for (int i = 0; i < visits.size(); i++) {
      if (found.get(i).hasCompanionAmong(guards.queries().keySet())) {
        found.set(i, visits.get(i).run());
      }
    }
    return found;
  }

  /** The jars in a folder are input files of their own, and are not visited here. */
  private ContainerResult visit(Container folder, ClassScope scope) throws IOException {
    ContainerResult found = start(folder);
    visitClasses(folder, found, scope);
    return found;
  }

  private ContainerResult visit(
      Archive archive,
      Opener opener,
      List<PackageIndex> outer,
      Limits limits,
      int depth,
      Consumer<String> starting)
      throws IOException {
    ContainerResult found = start(archive);
    UnreadFiles.in(archive, spool).forEach(found::add);
    try (PackageIndex siblings = new PackageIndex()) {
      Map<String, Region> nested = indexNested(archive, found, siblings, limits, depth + 1);
      List<PackageIndex> scope = new ArrayList<>(outer);
      scope.add(0, siblings);
      visitClasses(archive, found, new ClassScope(archive, opener, scope));
      for (Map.Entry<String, Region> entry : nested.entrySet()) {
        try (Archive inner = Archive.nested(originOf(archive, entry.getKey()), entry.getValue())) {
          starting.accept(inner.origin());
          Opener again = () -> ((Archive) opener.open()).enter(entry.getKey(), spool);
          ContainerResult inside = visit(inner, again, scope, limits, depth + 1, starting);
          found.add(inside);
          if (writing) {
            new Packaging(inner, inside).asNested(archive, found, entry.getKey());
            if (!inside.changes().isEmpty()) {
              ArchiveWriter rewritten = new ArchiveWriter(inner, inside.changes());
              found.changes().put(entry.getKey(), spool.add(rewritten));
            }
          }
        }
      }
    }
    if (found.isFrozen()) {
      found.abandon(Signatures.SIGNED);
    }
    return found;
  }

  private ContainerResult start(Container container) throws IOException {
    return new ContainerResult(
        ContainerMetadata.of(container),
        new Changes(spool),
        settings.internalApi(),
        settings.dropSignatures());
  }

  /** Nested jars refer to each other, so all are indexed before any is visited. */
  private Map<String, Region> indexNested(
      Archive archive, ContainerResult found, PackageIndex index, Limits limits, int depth)
      throws IOException {
    Map<String, Region> nested = new LinkedHashMap<>();
    for (String name : archive.names()) {
      if (EntryNames.isArchive(name) && !name.endsWith("/" + OwnFiles.AGENT_JAR)) {
        String origin = originOf(archive, name);
        Region content = archive.content(name, spool);
        try (Archive inner = Archive.nested(origin, content)) {
          limits.admit(inner, depth);
          index.add(inner, () -> Archive.nested(origin, content));
          nested.put(name, content);
        } catch (ZipException notAnArchive) {
          String cause = "This nested archive cannot be read: " + notAnArchive.getMessage() + ".";
          String remedy = "If classes are loaded from it, replace it with an intact copy.";
          found.add(new Failure(archive.origin(), name, cause, remedy));
        }
      }
    }
    return nested;
  }

  private static String originOf(Archive outer, String name) {
    return outer.origin() + "!/" + name;
  }

  private void visitClasses(Container container, ContainerResult found, ClassScope scope)
      throws IOException {
    Map<String, Collection<byte[]>> rewritten = new LinkedHashMap<>();
    for (String name : container.names()) {
      if (scope.roots().isIgnoredByTheJvm(name)
          || OwnFiles.isOwnClass(ClassRoots.withoutRoot(name))) {
        continue;
      }
      if (EntryNames.isClass(name)) {
        rewritten.put(name, visitClass(container, name, found, scope));
      } else if (!EntryNames.isArchive(name)) {
        found.inspection().ofResource(container, name);
      }
    }
    // Rare, so it reads the unchanged classes once more instead of holding them in memory.
    if (found.hasSite(UncalledHelpers::mayBeHelper) && !found.isFrozen()) {
      UncalledHelpers helpers = new UncalledHelpers();
      for (Map.Entry<String, Collection<byte[]>> output : rewritten.entrySet()) {
        if (output.getValue().isEmpty()) {
          helpers.add(container.read(output.getKey()));
        }
        output.getValue().forEach(helpers::add);
      }
      found.replaceSites(helpers::review);
    }
  }

  /** Returns what takes the class's place; nothing if it stays as it is. */
  private Collection<byte[]> visitClass(
      Container container, String entry, ContainerResult found, ClassScope scope)
      throws IOException {
    byte[] bytes = container.read(entry);
    String declared = InputFile.classNameIn(bytes);
    String path = EntryNames.withoutClassExtension(entry);
    String name = declared.isEmpty() ? ClassRoots.withoutRoot(path) : declared;
    if (OwnFiles.isOwnClass(name)) {
      return List.of();
    }
    String root = path.endsWith(name) ? path.substring(0, path.length() - name.length()) : "";
    Result result = transformer.transform(name, bytes, container.origin(), scope.of(root));
    Map<String, byte[]> output =
        new LinkedHashMap<>(result.changed() ? result.classes() : Map.of(name, bytes));
    output.replaceAll(guards::addTo);
    boolean changed = result.changed() || output.get(name) != bytes;
    found.add(result, output.keySet(), changed);
    for (Map.Entry<String, byte[]> written : output.entrySet()) {
      Consumer<ClassScan> follow =
          scan -> {
            if (!settings.selfContained() && guards.isEmpty()) {
              offsets.add(scope.opener(), entry, scan, changed ? written.getValue() : null);
            }
          };
      Failure unread = found.inspection().ofClass(container, entry, written.getValue(), follow);
      found.add(result.failure() == null || !result.sites().isEmpty() ? unread : null);
      if (writing && changed) {
        String folder = scope.roots().folderBeside(entry, releaseOf(written.getValue()));
        if (written.getKey().equals(name)) {
          found.changes().put(container, entry, written.getValue());
        } else if (folder != null) {
          String companion = folder + EntryNames.fileOf(written.getKey()) + EntryNames.CLASS;
          found.changes().put(container, companion, written.getValue());
        }
      }
    }
    return changed ? output.values() : List.of();
  }

  private static int releaseOf(byte[] classFile) {
    // The major version follows the magic number and the minor version.
    return ByteBuffer.wrap(classFile).getChar(6) - Opcodes.V17 + 17;
  }
}
