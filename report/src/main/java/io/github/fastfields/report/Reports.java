package io.github.fastfields.report;

import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.format.Format;
import io.github.fastfields.report.format.ReportFile;
import io.github.fastfields.report.format.Summary;
import io.github.fastfields.report.merge.JsonEntry;
import io.github.fastfields.report.merge.Merger;
import io.github.fastfields.report.merge.ReportReader;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** Writes and summarises reports. */
public final class Reports {
  private Reports() {}

  /**
   * Writes a report in the format that the file's extension names, creating its folders. The file
   * is replaced whole or not at all.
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
    Assessment assessment = new Assessment(report);
    try (ReportFile target = ReportFile.open(file)) {
      format.write(assessment, sourceRoots, target.writer());
      target.commit();
    } catch (IOException problem) {
      throw new IOException(ReportFile.cannotWrite(file, problem), problem);
    }
  }

  /**
   * Fails early where {@link #write} would fail late. It loads no library and leaves no file, so it
   * suits the start of an application.
   *
   * @throws UsageException with one line that says what is valid
   */
  public static void checkWritable(Path file) {
    Format.of(file);
    try {
      ReportFile.probe(file);
    } catch (IOException problem) {
      throw new UsageException(ReportFile.cannotWrite(file, problem));
    }
  }

  /**
   * Joins the JSON reports of runs and scans, reading one at a time.
   *
   * @throws IOException with one line that names the file, if one is no report or of a newer format
   */
  public static Report merge(List<Path> files) throws IOException {
    Merger merger = new Merger();
    for (Path file : files) {
      merger.add(JsonEntry.read(file, "report", ReportReader::read));
    }
    return merger.result();
  }

  /** The verdict, a table by jar and the next step, on one screen. Every line ends in a newline. */
  public static String summary(Report report) {
    return Summary.screen(new Assessment(report));
  }

  /** The summary for a caller that goes on with a next step of its own. */
  public static String summaryWithoutNextStep(Report report) {
    return Summary.withoutNextStep(new Assessment(report));
  }

  /** The totals and the verdict as one line, without a prefix or a line end. */
  public static String paragraph(Report report) {
    return Summary.paragraph(new Assessment(report));
  }
}
