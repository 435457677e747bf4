package io.github.fastfields.offline.files;

import io.github.fastfields.report.text.FileErrors;
import io.github.fastfields.report.text.Words;
import java.io.IOException;

/** Ends a run. The message is one line that names the file, the cause and the remedy. */
public final class FileProblem extends IOException {
  private static final long serialVersionUID = 1;

  public FileProblem(Object file, String causeAndRemedy) {
    super(Words.printable(file + ": " + causeAndRemedy));
  }

  public static FileProblem reading(Object file, IOException problem) {
    return of(file, "cannot be read", problem, "check the path and its permissions");
  }

  public static FileProblem writing(Object file, IOException problem) {
    return of(file, "cannot be written", problem, "check the permissions and the free space");
  }

  private static FileProblem of(Object file, String what, IOException problem, String remedy) {
    if (problem instanceof FileProblem known) {
      return known;
    }
    FileProblem named =
        new FileProblem(file, what + " (" + FileErrors.causeOf(problem) + "); " + remedy);
    named.initCause(problem);
    return named;
  }
}
