package io.github.fastfields.maven;

import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that reads class files at build time. */
abstract class OfflineMojo extends FastFieldsMojo {
  /**
   * Rewrites, or judges, only what needs no fastfields runtime: the output names JDK types alone.
   */
  @Parameter(property = "fastfields.selfContained", defaultValue = "false")
  private boolean selfContained;

  Target target() {
    return selfContained ? Target.SELF_CONTAINED : Target.WITH_RUNTIME;
  }

  void write(Report report, Path file) throws IOException {
    Reports.write(report, file, project.getCompileSourceRoots().stream().map(Path::of).toList());
    getLog().info("Report: " + file);
  }

  void warnOfFailures(Report report) {
    for (Failure failure : report.failures()) {
      String remedy = failure.cause() + " " + failure.remedy();
      getLog()
          .warn(
              failure.className()
                  + " in "
                  + failure.origin()
                  + " is not fully rewritten. "
                  + remedy);
    }
  }
}
