package io.github.fastfields.maven;

import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Reports the sites in the project's classes and dependencies, and whether they survive deny. */
@Mojo(
    name = "report",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class ReportMojo extends ScanMojo {
  /**
   * The files to write, each in the format of its extension: txt, json, html or sarif. Without any,
   * report.html and report.json in target/fastfields.
   */
  @Parameter(property = "fastfields.reports")
  private List<File> reports = new ArrayList<>();

  @Override
  void run(Options options) throws IOException {
    Report report = scan(options).orElse(null);
    if (report == null) {
      return;
    }
    Reports.summary(report).lines().forEach(getLog()::info);
    List<Path> files = reports.stream().filter(Objects::nonNull).map(File::toPath).toList();
    for (Path file :
        files.isEmpty() ? List.of(workFile("report.html"), workFile("report.json")) : files) {
      write(report, file);
    }
  }
}
