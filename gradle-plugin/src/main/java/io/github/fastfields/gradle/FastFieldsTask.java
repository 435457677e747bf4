package io.github.fastfields.gradle;

import io.github.fastfields.report.Reports;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gradle.api.DefaultTask;
import org.gradle.api.GradleException;
import org.gradle.api.tasks.TaskAction;
import org.gradle.work.DisableCachingByDefault;

/** What all tasks share: failures of one line, and the writing of reports. */
@DisableCachingByDefault(because = "each task decides")
public abstract class FastFieldsTask extends DefaultTask {
  /** Does the task's work. */
  @TaskAction
  public final void execute() {
    try {
      run();
    } catch (IOException | UsageException problem) {
      // As a cause, it would have the messages of its own causes printed below ours.
      getLogger().debug("fastfields failed", problem);
      throw new GradleException(String.valueOf(problem.getMessage()));
    }
  }

  abstract void run() throws IOException;

  void write(Report report, Iterable<File> files, Iterable<File> sourceRoots) throws IOException {
    for (File file : files) {
      Reports.write(report, file.toPath(), existing(sourceRoots));
      getLogger().lifecycle("Report: {}", file);
    }
  }

  /** Gradle lists a folder of classes for each language, whether or not it has compiled any. */
  static List<Path> existing(Iterable<File> files) {
    List<Path> paths = new ArrayList<>();
    for (File file : files) {
      if (file.exists()) {
        paths.add(file.toPath());
      }
    }
    return paths;
  }
}
