package io.github.fastfields.offline;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;
import java.util.Arrays;

/** Replaces a file so that it keeps its mode, and no reader sees half of it. */
final class Replacement {
  private Replacement() {}

  /** Leaves a file's time alone if it has this content, since builds go by that time. */
  static void write(Path file, byte[] bytes) throws IOException {
    if (has(file, bytes)) {
      return;
    }
    // Files.createTempFile would hide the file from other users, and start a SecureRandom.
    Path draft = file.resolveSibling(".fastfields-" + Long.toHexString(System.nanoTime()) + ".tmp");
    Path parent = draft.toAbsolutePath().getParent();
    if (!Files.isDirectory(parent)) {
      Files.createDirectories(parent);
    }
    try {
      Files.write(draft, bytes, CREATE_NEW);
      copyMode(file, draft);
      Files.move(draft, file, ATOMIC_MOVE);
    } finally {
      Files.deleteIfExists(draft);
    }
  }

  static boolean has(Path file, byte[] bytes) throws IOException {
    return Files.isRegularFile(file) && Arrays.equals(Files.readAllBytes(file), bytes);
  }

  /** Does nothing unless both are files or both are folders, on a file system that has modes. */
  static void copyMode(Path from, Path to) throws IOException {
    PosixFileAttributeView source = Files.getFileAttributeView(from, PosixFileAttributeView.class);
    if (source != null
        && Files.exists(from)
        && Files.isDirectory(from) == Files.isDirectory(to, NOFOLLOW_LINKS)) {
      Files.setPosixFilePermissions(to, source.readAttributes().permissions());
    }
  }
}
