package io.github.fastfields.report.text;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;

/** Puts a file system's exception into words, since its own message is mostly just a path. */
public final class FileErrors {
  private FileErrors() {}

  public static String causeOf(IOException problem) {
    if (problem instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (problem instanceof AccessDeniedException denied) {
      return "permission denied for " + denied.getFile();
    }
    if (problem instanceof FileSystemLoopException loop) {
      return "the link " + loop.getFile() + " leads back to its own folder";
    }
    if (problem instanceof FileAlreadyExistsException taken) {
      return taken.getFile() + " is in the way";
    }
    String cause =
        problem instanceof FileSystemException known ? known.getReason() : problem.getMessage();
    return cause == null ? problem.toString() : cause;
  }
}
