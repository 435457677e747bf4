package io.github.fastfields.gradle;

import java.io.File;
import java.io.IOException;
import javax.inject.Inject;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileSystemOperations;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.InputDirectory;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** Writes a rewritten copy of an installed distribution, which runs without the agent. */
@CacheableTask
public abstract class RewriteDistributionTask extends OfflineTask {
  private final FileSystemOperations fileSystem;

  /** Gradle supplies its service that copies files with their permissions. */
  @Inject
  @SuppressWarnings("InjectOnConstructorOfAbstractClass") // Gradle generates the subclass.
  public RewriteDistributionTask(FileSystemOperations fileSystem) {
    this.fileSystem = fileSystem;
  }

  /** The folder of jars and start scripts. */
  @InputDirectory
  @PathSensitive(PathSensitivity.RELATIVE)
  public abstract DirectoryProperty getDistribution();

  /** Gets the copy under the distribution's own name. */
  @OutputDirectory
  public abstract DirectoryProperty getOutputDirectory();

  /** The report on what was rewritten, in the format of its extension. */
  @OutputFile
  public abstract RegularFileProperty getReport();

  @Override
  void run() throws IOException {
    File installed = getDistribution().get().getAsFile();
    File plain = new File(getTemporaryDir(), installed.getName());
    fileSystem.sync(copy -> copy.from(installed).into(plain).exclude(AgentInScripts.JAR));
    AgentInScripts.removeFromAllIn(plain.toPath());
    rewrite(plain, false, getOutputDirectory(), getReport());
  }
}
