package io.github.fastfields.offline;

import io.github.fastfields.offline.files.Archive;
import io.github.fastfields.offline.files.ArchiveWriter;
import io.github.fastfields.offline.files.Changes;
import io.github.fastfields.offline.files.ClassRoots;
import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.ContainerMetadata;
import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.InputFile;
import io.github.fastfields.offline.files.JdkClasses;
import io.github.fastfields.offline.files.Limits;
import io.github.fastfields.offline.files.PackageIndex;
import io.github.fastfields.offline.files.Region;
import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.offline.files.Signatures;
import io.github.fastfields.offline.files.Spool;
import io.github.fastfields.offline.inspect.ContainerResult;
import io.github.fastfields.offline.inspect.UncalledHelpers;
import io.github.fastfields.offline.inspect.UnreadFiles;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.ClassSource;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Result;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Puts every class of a container, and of the archives nested in it, through the transformer.
 *
 * @param writing whether the changes are kept; a scan needs only to know of them
 */
record ContainerTransformer(
    Transformer transformer,
    Spool spool,
    boolean writing,
    boolean dropSignatures,
    Consumer<String> progress) {

  /** The jars in a folder are input files of their own, and are not visited here. */
  ContainerResult visitFolder(Container folder, PackageIndex others) throws IOException {
    ContainerResult found = start(folder);
    visitClasses(folder, found, List.of(others));
    return found;
  }

  ContainerResult visitArchive(Archive archive, PackageIndex others) throws IOException {
    Limits limits = new Limits(archive.length());
    limits.admit(archive, 0);
    return visit(archive, List.of(others), limits, 0);
  }

  private ContainerResult start(Container container) throws IOException {
    progress.accept(container.origin());
    return new ContainerResult(ContainerMetadata.of(container), new Changes(spool));
  }

  private ContainerResult visit(Archive archive, List<PackageIndex> outer, Limits limits, int depth)
      throws IOException {
    ContainerResult found = start(archive);
    UnreadFiles.in(archive, spool).forEach(found::add);
    try (PackageIndex siblings = new PackageIndex()) {
      Map<String, Region> nested = indexNested(archive, found, siblings, limits, depth + 1);
      List<PackageIndex> scope = new ArrayList<>(outer);
      scope.add(0, siblings);
      visitClasses(archive, found, scope);
      for (Map.Entry<String, Region> entry : nested.entrySet()) {
        try (Archive inner = Archive.nested(originOf(archive, entry.getKey()), entry.getValue())) {
          ContainerResult inside = visit(inner, scope, limits, depth + 1);
          found.add(inside);
          if (writing) {
            new Packaging(inner, inside, dropSignatures).asNested(found.metadata(), entry.getKey());
            if (!inside.changes().isEmpty()) {
              ArchiveWriter rewritten = new ArchiveWriter(inner, inside.changes(), spool);
              found.changes().put(entry.getKey(), spool.add(rewritten));
            }
          }
        }
      }
    }
    if (found.metadata().isSigned() && !dropSignatures) {
      if (found.changed()) {
        found.abandon(Signatures.SIGNED);
      }
      found.changes().clear();
    }
    return found;
  }

  /** Nested jars refer to each other, so all are indexed before any is visited. */
  private Map<String, Region> indexNested(
      Archive archive, ContainerResult found, PackageIndex index, Limits limits, int depth)
      throws IOException {
    Map<String, Region> nested = new LinkedHashMap<>();
    for (String name : archive.names()) {
      if (EntryNames.isArchive(name)) {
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

  private void visitClasses(Container container, ContainerResult found, List<PackageIndex> scope)
      throws IOException {
    ClassRoots roots = new ClassRoots(container);
    for (String name : container.names()) {
      if (EntryNames.isClass(name)) {
        visitClass(roots, name, found, scope);
      } else if (!EntryNames.isArchive(name)) {
        found.inspection().ofResource(container, name);
      }
    }
    // A signed jar's classes are not the rewritten ones.
    if (found.hasSite(UncalledHelpers::mayBeHelper)
        && (dropSignatures || !found.metadata().isSigned())) {
      reviewHelpers(roots, found, scope);
    }
  }

  /** Rare, so it transforms the classes once more instead of holding all of them in memory. */
  private void reviewHelpers(ClassRoots roots, ContainerResult found, List<PackageIndex> scope)
      throws IOException {
    UncalledHelpers helpers = new UncalledHelpers();
    for (String entry : roots.container().names()) {
      Transformed one = EntryNames.isClass(entry) ? transform(roots, entry, scope) : null;
      if (one != null) {
        one.output().values().forEach(helpers::add);
      }
    }
    found.replaceSites(helpers::review);
  }

  private record Transformed(String name, Result result, Map<String, byte[]> output) {}

  /** Null for a class of the runtime. */
  private @Nullable Transformed transform(ClassRoots roots, String entry, List<PackageIndex> scope)
      throws IOException {
    Container container = roots.container();
    byte[] bytes = container.read(entry);
    String declared = InputFile.classNameIn(bytes);
    if (RuntimeJar.owns(declared)) {
      return null;
    }
    String path = EntryNames.withoutClassExtension(entry);
    String name = declared.isEmpty() ? ClassRoots.withoutRoot(path) : declared;
    String root = path.endsWith(name) ? path.substring(0, path.length() - name.length()) : "";
    Result result =
        transformer.transform(name, bytes, container.origin(), source(roots, root, scope));
    return new Transformed(name, result, result.changed() ? result.classes() : Map.of(name, bytes));
  }

  private void visitClass(
      ClassRoots roots, String entry, ContainerResult found, List<PackageIndex> scope)
      throws IOException {
    Transformed one = transform(roots, entry, scope);
    if (one == null) {
      return;
    }
    found.add(one.result());
    for (Map.Entry<String, byte[]> written : one.output().entrySet()) {
      Failure unread = found.inspection().ofClass(roots.container(), entry, written.getValue());
      found.add(one.result().failure() == null || !one.result().sites().isEmpty() ? unread : null);
      if (writing && one.result().changed()) {
        String folder = roots.folderBeside(entry, releaseOf(written.getValue()));
        if (written.getKey().equals(one.name())) {
          found.changes().put(roots.container(), entry, written.getValue());
        } else if (folder != null) {
          String companion = folder + EntryNames.fileOf(written.getKey()) + EntryNames.CLASS;
          found.changes().put(roots.container(), companion, written.getValue());
        }
      }
    }
  }

  private static int releaseOf(byte[] classFile) {
    // The major version follows the magic number and the minor version.
    return ByteBuffer.wrap(classFile).getChar(6) - Opcodes.V17 + 17;
  }

  /** What a class in {@code root} sees: its own container first, and the JDK last. */
  private static ClassSource source(ClassRoots roots, String root, List<PackageIndex> scope) {
    int version = ClassRoots.versionOf(root);
    return name -> {
      try {
        byte[] found = roots.find(name, root, version);
        for (int i = 0; found == null && i < scope.size(); i++) {
          found = scope.get(i).find(name, version);
        }
        return found != null ? found : JdkClasses.find(name);
      } catch (IOException unreadable) {
        // If that class is an input, its own turn ends the run with the cause.
        return null;
      }
    };
  }
}
