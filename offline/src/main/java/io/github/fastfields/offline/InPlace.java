package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.github.fastfields.offline.files.Changes;
import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.FileProblem;
import io.github.fastfields.offline.files.Folder;
import io.github.fastfields.offline.files.Region;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.spi.Companion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A class folder that is rewritten where it is, build after build. For each class that it changes,
 * it keeps the compiled and the rewritten form; a class file that still equals the rewritten form
 * has not been compiled since, so the saved compiled form is read in its place.
 */
final class InPlace {
  private static final String REWRITTEN = ".rewritten";

  private final Path classes;
  private final Path originals;
  private final Map<String, Path> compiled = new TreeMap<>();
  private final Map<String, Path> staleCompanions = new TreeMap<>();

  private InPlace(Path classes, Path originals) {
    this.classes = classes;
    this.originals = originals;
  }

  static InPlace open(Path classes, Path originals) throws IOException {
    if (originals.toAbsolutePath().normalize().startsWith(classes.toAbsolutePath().normalize())) {
      throw new UsageException(
          originals + " is inside " + classes + "; choose a folder outside it");
    }
    InPlace folder = new InPlace(classes, originals);
    try {
      folder.read();
    } catch (IOException problem) {
      throw FileProblem.reading(classes, problem);
    }
    return folder;
  }

  private void read() throws IOException {
    for (Map.Entry<String, Path> file : Folder.of(classes).files().entrySet()) {
      String name = file.getKey();
      Path written = originals.resolve(name + REWRITTEN);
      boolean ours = Files.exists(written) && Files.mismatch(written, file.getValue()) < 0;
      compiled.put(name, ours ? originals.resolve(name) : file.getValue());
    }
    for (Map.Entry<String, Path> file : compiled.entrySet()) {
      if (isStaleCompanion(file.getKey())) {
        staleCompanions.put(file.getKey(), file.getValue());
      }
    }
    compiled.keySet().removeAll(staleCompanions.keySet());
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
    for (Map.Entry<String, Region> change : changes.contents().entrySet()) {
      String name = change.getKey();
      byte[] bytes = change.getValue().bytes();
      Path source = compiled.get(name);
      if (source != null && !has(classes.resolve(name), bytes)) {
        byte[] original = Files.readAllBytes(source);
        write(classes.resolve(name), original);
        write(originals.resolve(name), original);
        write(originals.resolve(name + REWRITTEN), bytes);
      }
      write(classes.resolve(name), bytes);
    }
    for (Map.Entry<String, Path> file : compiled.entrySet()) {
      Path target = classes.resolve(file.getKey());
      if (!changes.contents().containsKey(file.getKey()) && !file.getValue().equals(target)) {
        write(target, Files.readAllBytes(file.getValue()));
      }
    }
    for (Map.Entry<String, Path> companion : staleCompanions.entrySet()) {
      if (!changes.contents().containsKey(companion.getKey())) {
        Files.delete(companion.getValue());
      }
    }
  }

  private static boolean has(Path file, byte[] bytes) throws IOException {
    return Files.exists(file) && Arrays.equals(Files.readAllBytes(file), bytes);
  }

  /** Leaves a file's time alone if it has this content, since builds go by that time. */
  private static void write(Path file, byte[] bytes) throws IOException {
    if (!has(file, bytes)) {
      Path next = file.resolveSibling(file.getFileName() + ".tmp");
      Files.createDirectories(next.getParent());
      try {
        Files.move(Files.write(next, bytes), file, ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(next);
      }
    }
  }
}
