package io.github.fastfields.gradle;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.OutputFile;
import org.gradle.work.DisableCachingByDefault;

/** Writes fastfields.jar, which this plugin holds, for JVMs and distributions to use. */
@DisableCachingByDefault(because = "it only copies a file")
public abstract class AgentJarTask extends FastFieldsTask {
  /** Where the jar goes. */
  @OutputFile
  public abstract RegularFileProperty getJar();

  @Override
  void run() throws IOException {
    try (InputStream agent = AgentJarTask.class.getResourceAsStream("agent.bin")) {
      Files.copy(agent, getJar().get().getAsFile().toPath(), StandardCopyOption.REPLACE_EXISTING);
    }
  }
}
