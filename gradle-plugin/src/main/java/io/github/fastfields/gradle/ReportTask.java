package io.github.fastfields.gradle;

import io.github.fastfields.report.Check;
import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.model.RuleId;
import java.io.IOException;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.OutputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** Reports the sites in the project's classes and dependencies, and whether they survive deny. */
@CacheableTask
public abstract class ReportTask extends ScanTask {
  /** The files to write, each in the format of its extension: txt, json, html or sarif. */
  @OutputFiles
  public abstract ConfigurableFileCollection getReports();

  /** The same report as JSON, whatever the other formats, for a report on many projects. */
  @OutputFile
  public abstract RegularFileProperty getJsonToMerge();

  /** The folders in which SARIF looks for source files. */
  @InputFiles
  @PathSensitive(PathSensitivity.ABSOLUTE)
  public abstract ConfigurableFileCollection getSourceRoots();

  @Override
  void run() throws IOException {
    if (!options().rules().contains(RuleId.UNSAFE)) {
      getLogger().warn(Check.NEEDS_UNSAFE_RULE);
    }
    Report report = scan();
    getLogger().lifecycle(Reports.summary(report).stripTrailing());
    write(report, getReports(), getSourceRoots());
    Reports.write(report, getJsonToMerge().get().getAsFile().toPath());
  }
}
