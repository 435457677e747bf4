package io.github.fastfields.maven;

import io.github.fastfields.agent.host.AgentOptions;
import io.github.fastfields.offline.Embedding;
import io.github.fastfields.transformers.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/**
 * Puts the agent inside the packaged executable jar, so that "java -jar" needs no flag. Declare it
 * after the plugin that packs the dependencies.
 */
@Mojo(
    name = "embed",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class EmbedMojo extends AgentMojo {
  /**
   * The classifier of the one artifact to change. Without it, every artifact that holds
   * dependencies gets the agent, or the main artifact if none does.
   */
  @Parameter(property = "fastfields.classifier")
  private @Nullable String classifier;

  /** The one file to change, for a jar that is not attached to the project. */
  @Parameter(property = "fastfields.archive")
  private @Nullable File archive;

  /** Also enables native access in the manifest, for libraries with native code. */
  @Parameter(property = "fastfields.nativeAccess", defaultValue = "false")
  private boolean nativeAccess;

  /** Removes the signature of a signed jar, which is otherwise refused. */
  @Parameter(property = "fastfields.dropSignatures", defaultValue = "false")
  private boolean dropSignatures;

  @Override
  void run(Options options) throws IOException {
    Embedding embedding =
        new Embedding(
            agentJar(), AgentOptions.checked(pairs(options)), nativeAccess, dropSignatures);
    for (PackedArchive jar : new ArchiveChoice(this).of(archive, classifier)) {
      Path output = workFile("embed").resolve(jar.file().getFileName());
      embedding.write(jar.file(), output);
      jar.replaceWith(output);
      getLog().info("Embedded the agent. Run with: java -jar \"" + jar.file() + "\"");
    }
  }
}
