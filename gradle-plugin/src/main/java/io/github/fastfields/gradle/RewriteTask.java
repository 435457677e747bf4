package io.github.fastfields.gradle;

import java.io.IOException;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** Writes a rewritten copy of a jar or war, with the dependencies that it holds. */
@CacheableTask
public abstract class RewriteTask extends OfflineTask {
  /** The jar or war. */
  @InputFile
  @PathSensitive(PathSensitivity.NAME_ONLY)
  public abstract RegularFileProperty getArchive();

  /** Gets the copy under the archive's own name, and fastfields.args. */
  @OutputDirectory
  public abstract DirectoryProperty getOutputDirectory();

  /** The report on what was rewritten, in the format of its extension. */
  @OutputFile
  public abstract RegularFileProperty getReport();

  @Override
  void run() throws IOException {
    rewrite(getArchive().get().getAsFile(), true, getOutputDirectory(), getReport());
  }
}
