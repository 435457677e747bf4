package io.github.fastfields.offline;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.github.fastfields.offline.files.FileProblem;
import io.github.fastfields.offline.files.Folder;
import io.github.fastfields.report.text.AccessRights;
import io.github.fastfields.transformers.UsageException;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A hidden folder on the output's file system, in which the output is made. A new output folder
 * appears by one rename. Into an existing one each part is renamed, and all are put back if one
 * fails. Nothing is replaced but what {@link WrittenFiles} vouches for.
 */
final class Staging implements Closeable {
  private record Move(Path from, Path to) {}

  /** The modules of a parallel build may share an output folder, and so its record. */
  private static final Object COMMITTING = new Object();

  private final Path given;
  private final Path out;
  private final Collection<String> outputs;
  private final Path scratch;
  private final Thread onInterrupt = new Thread(this::discard);

  private Staging(Path given, Path out, Collection<String> outputs, Path scratch) {
    this.given = given;
    this.out = out;
    this.outputs = outputs;
    this.scratch = scratch;
  }

  /** Checks that the output can be written without harm; {@code names} has its name by input. */
  static Staging open(Path given, Map<Path, String> names) throws IOException {
    Path absolute = given.toAbsolutePath();
    Path existing = absolute;
    while (!Files.exists(existing, NOFOLLOW_LINKS) && existing.getParent() != null) {
      existing = existing.getParent();
    }
    if (!Files.isDirectory(existing)) {
      String what = Files.exists(existing) ? "a file" : "a link that leads nowhere";
      throw new FileProblem(existing, "it is " + what + "; give a folder for the output");
    }
    Path out = existing.toRealPath();
    for (int i = existing.getNameCount(); i < absolute.getNameCount(); i++) {
      out = out.resolve(absolute.getName(i)).normalize();
    }
    for (Path input : names.keySet()) {
      refuseToChange(input, given, out, names.values());
    }
    // The commit checks again. This spares the user the wait.
    refuseToLose(given, out, new WrittenFiles(out), names.values());
    Path scratch = Files.createTempDirectory(existing, ".fastfields");
    Staging staging = new Staging(given, out, names.values(), scratch);
    Runtime.getRuntime().addShutdownHook(staging.onInterrupt);
    // Unlike a temporary folder, this one gets the user's usual permissions.
    Files.createDirectory(staging.folder());
    return staging;
  }

  private static void refuseToChange(Path input, Path given, Path out, Collection<String> outputs)
      throws IOException {
    Path real = input.toRealPath();
    if (out.startsWith(real)) {
      throw new UsageException(
          "the output %s is inside the input %s; choose a folder outside it"
              .formatted(given, input));
    }
    if (real.startsWith(out) && outputs.stream().map(out::resolve).anyMatch(real::startsWith)) {
      throw new UsageException(
          "the output in %s would replace the input %s; choose another place"
              .formatted(given, input));
    }
  }

  private static void refuseToLose(
      Path given, Path out, WrittenFiles written, Collection<String> parts) throws IOException {
    for (String part : parts) {
      for (String name : treeOf(out, part)) {
        // What a folder holds is judged file by file.
        boolean isTop = name.equals(part) && Files.isDirectory(out.resolve(name), NOFOLLOW_LINKS);
        if (!isTop && !written.isOurs(name)) {
          throw written.refusal(given, name);
        }
      }
    }
  }

  /** The names of a file, or of a folder and all in it. Links are not followed. */
  private static List<String> treeOf(Path root, String part) throws IOException {
    if (!Files.exists(root.resolve(part), NOFOLLOW_LINKS)) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(root.resolve(part))) {
      return all.map(path -> Folder.nameOf(root, path)).sorted(Comparator.reverseOrder()).toList();
    } catch (UncheckedIOException problem) {
      throw problem.getCause();
    }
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
    synchronized (COMMITTING) {
      List<String> parts = partsOf(folder());
      List<String> names = new ArrayList<>();
      for (String part : parts) {
        names.addAll(treeOf(folder(), part));
      }
      if (!Files.exists(out)) {
        new WrittenFiles(folder()).expect(folder(), names);
        Files.createDirectories(out.getParent());
        Files.move(folder(), out, ATOMIC_MOVE);
        return;
      }
      WrittenFiles written = new WrittenFiles(out);
      refuseToLose(given, out, written, parts);
      written.expect(folder(), names);
      try {
        for (String name : names) {
          AccessRights.combine(out.resolve(name), folder().resolve(name));
        }
        moveIn(parts);
      } finally {
        written.forgetTheRest();
      }
    }
  }

  /**
   * What is replaced whole. The folder of a single class file's package is not: it may hold other
   * classes.
   */
  private List<String> partsOf(Path staged) throws IOException {
    List<String> parts = new ArrayList<>();
    try (Stream<Path> entries = Files.list(staged)) {
      for (Path entry : entries.sorted().toList()) {
        String name = Folder.nameOf(folder(), entry);
        if (Files.isDirectory(entry)
            && !outputs.contains(name)
            && Files.isDirectory(out.resolve(name), NOFOLLOW_LINKS)) {
          parts.addAll(partsOf(entry));
        } else {
          parts.add(name);
        }
      }
    }
    return parts;
  }

  private void moveIn(List<String> parts) throws IOException {
    Deque<Move> done = new ArrayDeque<>();
    try {
      for (String part : parts) {
        Path target = out.resolve(part);
        if (Files.exists(target, NOFOLLOW_LINKS)) {
          done.push(move(target, scratch.resolve("old-" + done.size())));
        }
        done.push(move(folder().resolve(part), target));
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
