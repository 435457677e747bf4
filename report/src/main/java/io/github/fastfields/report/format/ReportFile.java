package io.github.fastfields.report.format;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import io.github.fastfields.report.text.FileErrors;
import io.github.fastfields.report.text.Words;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;

/** A file that is written beside its place and moved there once it is complete. */
public final class ReportFile implements Closeable {
  private final Path target;
  private final Path draft;
  private final Writer writer;

  private ReportFile(Path target, Path draft) throws IOException {
    this.target = target;
    this.draft = draft;
    // Unlike Files.newBufferedWriter, this survives the lone surrogates that class files may hold.
    this.writer =
        new BufferedWriter(new OutputStreamWriter(Files.newOutputStream(draft, CREATE_NEW), UTF_8));
  }

  public static ReportFile open(Path file) throws IOException {
    Path target = resolve(file);
    Path folder = folderOf(target);
    if (!Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
    return new ReportFile(target, draftIn(folder));
  }

  /** Tries the nearest existing folder, since permissions say little of some file systems. */
  public static void probe(Path file) throws IOException {
    Path folder = folderOf(resolve(file));
    while (!Files.exists(folder) && folder.getParent() != null) {
      folder = folderOf(folder);
    }
    Files.delete(Files.createFile(draftIn(folder)));
  }

  public static String cannotWrite(Path file, IOException problem) {
    return Words.printable(
        "Cannot write the report '"
            + file
            + "': "
            + FileErrors.causeOf(problem)
            + ". Name a "
            + Format.EXTENSIONS
            + " file in a folder that can be written.");
  }

  public Writer writer() {
    return writer;
  }

  public void commit() throws IOException {
    writer.close();
    Files.move(draft, target, ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    try {
      writer.close();
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** Follows links, so that the move replaces what a link points at and not the link. */
  private static Path resolve(Path file) throws IOException {
    try {
      if (!Files.readAttributes(file, BasicFileAttributes.class).isRegularFile()) {
        throw new IOException(Files.isDirectory(file) ? "it is a folder" : "it is not a file");
      }
      return file.toRealPath();
    } catch (NoSuchFileException isNew) {
      return file.toAbsolutePath();
    }
  }

  private static Path folderOf(Path absolute) {
    return Objects.requireNonNull(absolute.getParent());
  }

  /** Files.createTempFile would hide the report from other users, and start a SecureRandom. */
  private static Path draftIn(Path folder) {
    String unique = Long.toHexString(ThreadLocalRandom.current().nextLong());
    return folder.resolve(".fastfields-" + unique + ".tmp");
  }
}
