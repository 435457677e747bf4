package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import io.github.fastfields.offline.files.Changes;
import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.FileProblem;
import io.github.fastfields.offline.files.Folder;
import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.offline.files.Region;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.spi.Companion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A class folder that is rewritten where it is, build after build. Each class is saved before it is
 * changed. A class file that is still as fastfields wrote it has not been compiled since, so the
 * saved one is read in its place.
 */
final class InPlace {
  private final Path classes;
  private final Path originals;
  private final WrittenFiles written;
  private final Map<String, Path> compiled = new TreeMap<>();
  private final Set<String> staleCompanions = new TreeSet<>();

  private InPlace(Path classes, Path originals) throws IOException {
    this.classes = classes;
    this.originals = originals;
    written = new WrittenFiles(classes, originals.resolve(OwnFiles.RECORD));
    compiled.putAll(Folder.of(classes).files());
    for (String name : written.names()) {
      if (Files.exists(originals.resolve(name)) && written.isOurs(name)) {
        compiled.put(name, originals.resolve(name));
      }
    }
    for (String name : compiled.keySet()) {
      if (isStaleCompanion(name)) {
        staleCompanions.add(name);
      }
    }
    compiled.keySet().removeAll(staleCompanions);
  }

  static InPlace open(Path classes, Path originals) throws IOException {
    if (originals.toAbsolutePath().normalize().startsWith(classes.toAbsolutePath().normalize())) {
      throw new UsageException(
          originals + " is inside " + classes + "; choose a folder outside it");
    }
    try {
      return new InPlace(classes, originals);
    } catch (IOException problem) {
      throw FileProblem.reading(classes, problem);
    }
  }

  /** A companion stays while its class names it, as after another tool has edited that class. */
  private boolean isStaleCompanion(String name) throws IOException {
    int marker = name.indexOf(Companion.MARKER);
    if (marker < 0 || !EntryNames.isClass(name)) {
      return false;
    }
    Path owner = compiled.get(name.substring(0, marker) + EntryNames.CLASS);
    String checksum = name.substring(marker + Companion.MARKER.length()).split("[$.]", 2)[0];
    String stem = Companion.MARKER + checksum;
    return owner == null || !Files.readString(owner, ISO_8859_1).contains(stem);
  }

  /** The folder as the compiler left it. */
  Folder asCompiled() {
    return new Folder(classes.toString(), compiled, List.of());
  }

  /** In an order that lets the next run recover, wherever this one is stopped. */
  void apply(Changes changes) throws IOException {
    Map<String, Region> contents = changes.contents();
    for (Map.Entry<String, Region> change : contents.entrySet()) {
      refuseToLose(change.getKey(), change.getValue().bytes());
    }
    for (Map.Entry<String, Region> change : contents.entrySet()) {
      String name = change.getKey();
      Path source = compiled.get(name);
      if (source != null) {
        Replacement.write(originals.resolve(name), Files.readAllBytes(source));
      }
      written.replace(name, change.getValue().bytes());
    }
    for (Map.Entry<String, Path> file : compiled.entrySet()) {
      Path target = classes.resolve(file.getKey());
      if (!contents.containsKey(file.getKey()) && !file.getValue().equals(target)) {
        Replacement.write(target, Files.readAllBytes(file.getValue()));
      }
    }
    for (String companion : staleCompanions) {
      if (!contents.containsKey(companion)) {
        written.delete(companion);
      }
    }
    written.forgetTheRest();
  }

  /** A compiled class is saved first, but a link or a stranger's companion would be lost. */
  private void refuseToLose(String name, byte[] bytes) throws IOException {
    Path file = classes.resolve(name);
    if (Files.isSymbolicLink(file)
        || (!compiled.containsKey(name)
            && Files.exists(file, NOFOLLOW_LINKS)
            && !written.isOurs(name)
            && !Replacement.has(file, bytes))) {
      throw written.refusal(classes, name);
    }
  }
}
