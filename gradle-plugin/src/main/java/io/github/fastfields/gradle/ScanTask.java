package io.github.fastfields.gradle;

import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.util.List;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.FileCollection;
import org.gradle.api.provider.MapProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFiles;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.work.DisableCachingByDefault;

/** A task that looks at the project's classes and dependencies, and changes neither. */
@DisableCachingByDefault(because = "each task decides")
public abstract class ScanTask extends OfflineTask {
  /** The project's own classes. Reports name their inputs by path, so the path counts. */
  @InputFiles
  @PathSensitive(PathSensitivity.ABSOLUTE)
  public abstract ConfigurableFileCollection getClasses();

  /** The jars and class folders that the project runs with. */
  @InputFiles
  @PathSensitive(PathSensitivity.ABSOLUTE)
  public abstract ConfigurableFileCollection getDependencies();

  /** Whether the dependencies are judged too, or only looked into. */
  @Input
  public abstract Property<Boolean> getIncludeDependencies();

  /** For the file of each dependency, the names of the steps by which it came. */
  @Input
  public abstract MapProperty<String, List<String>> getDependencyPaths();

  Report scan() throws IOException {
    FileCollection inputs =
        getIncludeDependencies().get() ? getClasses().plus(getDependencies()) : getClasses();
    return offline(existing(getDependencies()), false)
        .scan(existing(inputs))
        .withPaths(getDependencyPaths().get());
  }
}
