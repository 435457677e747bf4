package io.github.fastfields.offline;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import io.github.fastfields.report.text.AccessRights;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * Replaces a file so that it keeps its mode, and no reader sees half of it. Like {@link
 * WrittenFiles}, it uses no NIO channel.
 */
final class Replacement {
  private Replacement() {}

  /** Leaves a file's time alone if it has this content, since builds go by that time. */
  static void write(Path file, byte[] bytes) throws IOException {
    if (has(file, bytes)) {
      return;
    }
    // Files.createTempFile would hide the file from other users, and start a SecureRandom.
    Path draft = file.resolveSibling(".fastfields-" + Long.toHexString(System.nanoTime()) + ".tmp");
    makeFolderOf(file);
    if (!draft.toFile().createNewFile()) {
      throw new FileAlreadyExistsException(draft.toString());
    }
    try {
      try (OutputStream out = new FileOutputStream(draft.toFile())) {
        AccessRights.copy(file, draft);
        out.write(bytes);
      }
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  /** The folder may be a link to one, which Files.createDirectories can refuse. */
  static void makeFolderOf(Path file) throws IOException {
    Path folder = file.toAbsolutePath().getParent();
    if (folder != null && !Files.isDirectory(folder)) {
      Files.createDirectories(folder);
    }
  }

  static boolean has(Path file, byte[] bytes) throws IOException {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = new FileInputStream(file.toFile())) {
      return Arrays.equals(in.readAllBytes(), bytes);
    }
  }
}
