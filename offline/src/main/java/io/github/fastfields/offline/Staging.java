package io.github.fastfields.offline;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.github.fastfields.offline.files.FileProblem;
import io.github.fastfields.offline.files.Inputs;
import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.transformers.UsageException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A hidden folder on the output's file system, in which the output is made. A new output folder
 * appears by one rename. Into an existing one each file is renamed, and all are put back if one
 * fails.
 */
final class Staging implements Closeable {
  private record Move(Path from, Path to) {}

  private final Path out;
  private final Path scratch;
  private final Thread onInterrupt = new Thread(this::discard);

  private Staging(Path out, Path scratch) {
    this.out = out;
    this.scratch = scratch;
  }

  /** Checks that the output can be written without harm; {@code names} has its name by input. */
  static Staging open(Path given, Map<Path, String> names) throws IOException {
    Path absolute = given.toAbsolutePath();
    Path existing = absolute;
    while (!Files.exists(existing) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing)) {
      throw new FileProblem(existing, "it is a file; give a folder for the output");
    }
    Path out = existing.toRealPath();
    for (int i = existing.getNameCount(); i < absolute.getNameCount(); i++) {
      out = out.resolve(absolute.getName(i)).normalize();
    }
    refuseHarm(given, out, names);
    Staging staging = new Staging(out, Files.createTempDirectory(existing, ".fastfields"));
    Runtime.getRuntime().addShutdownHook(staging.onInterrupt);
    // Unlike a temporary folder, this one gets the user's usual permissions.
    Files.createDirectory(staging.folder());
    return staging;
  }

  private static void refuseHarm(Path given, Path out, Map<Path, String> names) throws IOException {
    Set<String> written = new HashSet<>(names.values());
    for (Map.Entry<Path, String> input : names.entrySet()) {
      Path real = input.getKey().toRealPath();
      if (out.startsWith(real)) {
        throw new UsageException(
            "the output %s is inside the input %s; choose a folder outside it"
                .formatted(given, input.getKey()));
      }
      Path parent = input.getKey().toAbsolutePath().getParent();
      boolean liesInOut = parent != null && parent.toRealPath().equals(out);
      if ((liesInOut && written.contains(Inputs.fileNameOf(input.getKey())))
          || (real.startsWith(out)
              && written.contains(out.relativize(real).getName(0).toString()))) {
        throw new UsageException(
            "the output in %s would replace the input %s; choose another folder"
                .formatted(given, input.getKey()));
      }
    }
    for (String name : written) {
      if (hasContent(out.resolve(name)) && !Files.exists(out.resolve(OwnFiles.ARGUMENTS))) {
        throw new UsageException(
            "%s is a folder that fastfields did not write; remove it, or choose another output"
                .formatted(given.resolve(name)));
      }
    }
  }

  private static boolean hasContent(Path path) throws IOException {
    return Files.isDirectory(path) && !list(path).isEmpty();
  }

  /** Where to write what the output folder is to hold. */
  Path folder() {
    return scratch.resolve("new");
  }

  /** Where to keep anything else. */
  Path scratch() {
    return scratch;
  }

  /** Synchronized with {@link #discard}, so that Ctrl-C cannot stop it half way. */
  synchronized void commit() throws IOException {
    if (!Files.exists(out)) {
      Files.createDirectories(out.getParent());
      Files.move(folder(), out, ATOMIC_MOVE);
      return;
    }
    Path old = Files.createDirectory(scratch.resolve("old"));
    Deque<Move> done = new ArrayDeque<>();
    try {
      for (Path staged : list(folder())) {
        Path target = out.resolve(staged.getFileName());
        if (Files.exists(target, NOFOLLOW_LINKS)) {
          done.push(move(target, old.resolve(staged.getFileName())));
        }
        done.push(move(staged, target));
      }
    } catch (IOException problem) {
      for (Move undone : done) {
        move(undone.to(), undone.from());
      }
      throw problem;
    }
  }

  private static Move move(Path from, Path to) throws IOException {
    Files.move(from, to, ATOMIC_MOVE);
    return new Move(from, to);
  }

  private static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  private synchronized void discard() {
    // Renamed first, since on Ctrl-C the main thread is still writing into it.
    Path doomed = scratch.resolveSibling(scratch.getFileName() + "-done");
    Path root = scratch.toFile().renameTo(doomed.toFile()) ? doomed : scratch;
    try (Stream<Path> all = Files.walk(root)) {
      for (Path path : all.sorted(Comparator.reverseOrder()).toList()) {
        Files.delete(path);
      }
    } catch (IOException | UncheckedIOException stuck) {
      // A leftover hidden folder is no reason to fail, or to hide an earlier failure.
    }
  }

  @Override
  public void close() {
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(onInterrupt);
    } catch (IllegalStateException shuttingDown) {
      // The hook is running.
    }
  }
}
