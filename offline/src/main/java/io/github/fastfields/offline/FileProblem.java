package io.github.fastfields.offline;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.NoSuchFileException;

/** Ends a run. The message is one line that names the file, the cause and the remedy. */
final class FileProblem extends IOException {
  private static final long serialVersionUID = 1;

  FileProblem(Object file, String causeAndRemedy) {
    super((file + ": " + causeAndRemedy).replaceAll("\\p{Cc}", "?"));
  }

  static FileProblem reading(Object file, IOException problem) {
    return of(file, "cannot be read", problem, "check the path and its permissions");
  }

  static FileProblem writing(Object file, IOException problem) {
    return of(file, "cannot be written", problem, "check the permissions and the free space");
  }

  private static FileProblem of(Object file, String what, IOException problem, String remedy) {
    if (problem instanceof FileProblem known) {
      return known;
    }
    FileProblem named = new FileProblem(file, what + " (" + causeOf(problem) + "); " + remedy);
    named.initCause(problem);
    return named;
  }

  /** These exceptions have only a path for their message. */
  private static String causeOf(IOException problem) {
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
    return problem instanceof FileSystemException refused && refused.getReason() != null
        ? refused.getReason()
        : String.valueOf(problem.getMessage());
  }
}
