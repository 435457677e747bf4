package io.github.fastfields.report;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.util.Objects.requireNonNull;

import io.github.fastfields.report.text.AccessRights;
import io.github.fastfields.report.text.FileErrors;
import io.github.fastfields.report.text.Words;
import io.github.fastfields.transformers.UsageException;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;

/** A report that is written beside its place, and moved there once it is complete. */
final class Draft implements Closeable {
  /** Enough for the start of every format, however an editor has indented it. */
  private static final int HEAD_BYTES = 1024;

  private static final String NO_REPORT =
      "that file exists and is no report of fastfields, so it is not replaced";

  private final Path target;
  private final Path file;
  private final Writer writer;

  private Draft(Path target) throws IOException {
    this.target = target;
    this.file = createIn(folderOf(target));
    // Unlike Files.newBufferedWriter, this survives the lone surrogates that class files may hold.
    this.writer =
        new BufferedWriter(
            new OutputStreamWriter(Files.newOutputStream(file, StandardOpenOption.WRITE), UTF_8));
  }

  /** Starts a draft that no more users can read than can read the file that it is to replace. */
  static Draft of(Path name) throws IOException {
    Path target = resolve(name);
    if (!Files.isDirectory(folderOf(target))) {
      Files.createDirectories(folderOf(target));
    }
    Draft draft = new Draft(target);
    try {
      AccessRights.copy(target, draft.file);
      return draft;
    } catch (IOException problem) {
      draft.close();
      throw problem;
    }
  }

  /** Tries the nearest existing folder, since permissions say little of some file systems. */
  static void probe(Path name) throws IOException {
    Path target = resolve(name);
    if (!isReplaceable(target)) {
      throw new UsageException(
          String.valueOf(cannotWrite(name, new IOException(NO_REPORT)).getMessage()));
    }
    Path folder = folderOf(target);
    while (!Files.exists(folder) && folder.getParent() != null) {
      folder = folderOf(folder);
    }
    Files.delete(createIn(folder));
  }

  static IOException cannotWrite(Path name, IOException problem) {
    String message =
        "Cannot write the report '"
            + name
            + "': "
            + FileErrors.causeOf(problem)
            + ". Name a new "
            + Format.EXTENSIONS
            + " file in a folder that can be written.";
    return new IOException(Words.printable(message), problem);
  }

  Writer writer() {
    return writer;
  }

  /** The file that its name stands for, once links are followed. */
  Path target() {
    return target;
  }

  /** Ends the writing, and gives the file that holds the draft. */
  Path finish() throws IOException {
    writer.close();
    return file;
  }

  void replace() throws IOException {
    finish();
    if (!isReplaceable(target)) {
      throw new IOException(NO_REPORT);
    }
    Files.move(file, target, ATOMIC_MOVE);
  }

  /** Puts the report at a place that is free, and returns false if it is not. */
  boolean create(Path place) throws IOException {
    try {
      try {
        // Of two processes that link to one name at once, only one succeeds. A move would lose one.
        Files.createLink(place, finish());
      } catch (FileSystemException | UnsupportedOperationException takenOrNoHardLinks) {
        Files.move(file, place);
      }
      return true;
    } catch (FileAlreadyExistsException taken) {
      return false;
    }
  }

  @Override
  public void close() throws IOException {
    try {
      writer.close();
    } finally {
      Files.deleteIfExists(file);
    }
  }

  private static boolean isReplaceable(Path target) throws IOException {
    if (target.toFile().length() == 0) {
      return true;
    }
    try (InputStream in = new FileInputStream(target.toFile())) {
      return Format.startsAReport(new String(in.readNBytes(HEAD_BYTES), ISO_8859_1));
    }
  }

  /**
   * Follows links, so that the move replaces or creates what a link points at, and not the link.
   */
  private static Path resolve(Path name) throws IOException {
    try {
      if (!Files.readAttributes(name, BasicFileAttributes.class).isRegularFile()) {
        throw new IOException(Files.isDirectory(name) ? "it is a folder" : "it is not a file");
      }
      return name.toRealPath();
    } catch (NoSuchFileException isNew) {
      return Files.isSymbolicLink(name)
          ? resolve(name.resolveSibling(Files.readSymbolicLink(name)))
          : name.toAbsolutePath();
    }
  }

  private static Path folderOf(Path absolute) {
    return requireNonNull(absolute.getParent());
  }

  /**
   * This runs before the application's main. NIO's channels would start the JDK's networking, and a
   * temporary file its random numbers, and both read system properties that main may yet set.
   */
  private static Path createIn(Path folder) throws IOException {
    while (true) {
      Path file = folder.resolve(".fastfields-" + Long.toHexString(System.nanoTime()) + ".tmp");
      if (file.toFile().createNewFile()) {
        return file;
      }
    }
  }
}
