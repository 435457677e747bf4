package io.github.fastfields.gradle;

import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.util.List;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.IgnoreEmptyDirectories;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.OutputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.SkipWhenEmpty;

/** Joins JSON reports, of test JVMs or of projects, into one. */
@CacheableTask
public abstract class MergeTask extends FastFieldsTask {
  /** The reports to join. */
  @InputFiles
  @SkipWhenEmpty
  @IgnoreEmptyDirectories
  @PathSensitive(PathSensitivity.NONE)
  public abstract ConfigurableFileCollection getParts();

  /** The files to write, each in the format of its extension. */
  @OutputFiles
  public abstract ConfigurableFileCollection getReports();

  /** The folders in which SARIF looks for source files. */
  @InputFiles
  @PathSensitive(PathSensitivity.ABSOLUTE)
  public abstract ConfigurableFileCollection getSourceRoots();

  /** For the file of each dependency, the steps by which it came, where the parts do not say. */
  @Input
  public abstract MapProperty<String, List<String>> getDependencyPaths();

  @Override
  void run() throws IOException {
    Report report =
        Reports.merge(existing(getParts()).stream().sorted().toList())
            .withPaths(getDependencyPaths().get());
    getLogger().lifecycle(Reports.paragraph(report));
    write(report, getReports(), getSourceRoots());
  }
}
