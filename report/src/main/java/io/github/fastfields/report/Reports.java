package io.github.fastfields.report;

import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes, merges and summarises reports. */
public final class Reports {
  private Reports() {}

  /**
   * Writes a report in the format that the file's extension names, creating its folders. It
   * replaces only an empty file or an earlier report, whole or not at all.
   *
   * @throws IOException with one line that names the file and the cause
   * @throws UsageException if the extension names no format
   */
  public static void write(Report report, Path file) throws IOException {
    write(report, file, List.of());
  }

  /** The same, with the folders in which SARIF is to look for source files. */
  public static void write(Report report, Path file, List<Path> sourceRoots) throws IOException {
    Format format = Format.of(file);
    try (Draft draft = Draft.of(file)) {
      format.write(new Assessment(report), sourceRoots, draft.writer());
      draft.replace();
    } catch (IOException problem) {
      throw Draft.cannotWrite(file, problem);
    }
  }

  /** Throws a {@link UsageException} if the extension names no format. */
  public static void checkName(Path file) {
    Format.of(file);
  }

  /** Fails early where {@link #write} would fail late. It leaves no file. */
  public static void probe(Path file) throws IOException {
    Format.of(file);
    try {
      Draft.probe(file);
    } catch (IOException problem) {
      throw Draft.cannotWrite(file, problem);
    }
  }

  /**
   * The same for an option's value. It suits the start of an application: it loads no library, and
   * no class of the JDK that reads a system property once.
   *
   * @throws UsageException with one line that says what is valid
   */
  public static void checkWritable(Path file) {
    try {
      probe(file);
    } catch (IOException problem) {
      throw new UsageException(String.valueOf(problem.getMessage()));
    }
  }

  /**
   * Joins the JSON reports of runs and scans. A run that several of them hold counts once.
   *
   * @throws IOException with one line that names the file, if one is no report or of a newer format
   */
  public static Report merge(List<Path> files) throws IOException {
    return Merger.merge(files);
  }

  /** The state, a table by jar and the next step, on one screen. Every line ends in a newline. */
  public static String summary(Report report) {
    return Summary.screen(new Assessment(report));
  }

  /** The summary for a caller that goes on with a next step of its own. */
  public static String summaryWithoutNextStep(Report report) {
    return Summary.withoutNextStep(new Assessment(report));
  }

  /** The totals and the state as one line, without a prefix or a line end. */
  public static String paragraph(Report report) {
    return Summary.paragraph(new Assessment(report));
  }
}
