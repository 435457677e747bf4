package io.github.fastfields.gradle;

import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.offline.Embedding;
import java.io.File;
import java.io.IOException;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.Input;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.OutputDirectory;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;

/** Writes a copy of an executable jar with the agent inside, so that it needs no flag. */
@CacheableTask
public abstract class EmbedTask extends FastFieldsTask {
  /** The executable jar. */
  @InputFile
  @PathSensitive(PathSensitivity.NAME_ONLY)
  public abstract RegularFileProperty getArchive();

  /** fastfields.jar. */
  @InputFile
  @PathSensitive(PathSensitivity.NONE)
  public abstract RegularFileProperty getAgentJar();

  /** The agent's options, each as {@code key=value}. By default those of the extension. */
  @Input
  public abstract ListProperty<String> getOptions();

  /** Also enables native access in the manifest, for libraries with native code. */
  @Input
  public abstract Property<Boolean> getNativeAccess();

  /** Removes the signature of a signed jar, which is otherwise refused. */
  @Input
  public abstract Property<Boolean> getDropSignatures();

  /** Gets the copy under the archive's own name. */
  @OutputDirectory
  public abstract DirectoryProperty getOutputDirectory();

  @Override
  void run() throws IOException {
    File archive = getArchive().get().getAsFile();
    File copy = getOutputDirectory().file(archive.getName()).get().getAsFile();
    new Embedding(
            getAgentJar().get().getAsFile().toPath(),
            AgentOptions.checkSyntax(String.join(",", getOptions().get())),
            getNativeAccess().get(),
            getDropSignatures().get())
        .write(archive.toPath(), copy.toPath())
        .forEach(getLogger()::warn);
    getLogger().lifecycle("Run with: java -jar \"{}\"", copy);
  }
}
