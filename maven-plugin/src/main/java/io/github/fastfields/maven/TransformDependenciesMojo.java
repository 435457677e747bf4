package io.github.fastfields.maven;

import io.github.fastfields.offline.Rewrite;
import io.github.fastfields.offline.WrittenFiles;
import io.github.fastfields.report.Reports;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.model.RuleId;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;

/** Writes rewritten copies of the project's run-time dependencies to a folder. */
@Mojo(
    name = "transform-dependencies",
    defaultPhase = LifecyclePhase.PACKAGE,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class TransformDependenciesMojo extends OfflineMojo {
  /** Gets every dependency, with fastfields.args and, if it is needed, fastfields-runtime.jar. */
  @SuppressWarnings("NullAway.Init")
  @Parameter(
      property = "fastfields.outputDirectory",
      defaultValue = "${project.build.directory}/fastfields/lib")
  private File outputDirectory;

  @Override
  void run(Options options) throws IOException {
    Path out = outputDirectory.toPath().toAbsolutePath().normalize();
    Rewrite rewrite = offline(options, List.of(), false).rewrite(dependencies(), out);
    replaceEarlierOutput(out, rewrite.outputs().values());

    getLog().info(Reports.paragraph(rewrite.report()));
    rewrite.notes().forEach(getLog()::info);
    warnOfFailures(rewrite.report());
    write(rewrite.report(), workFile("transform-dependencies.html"));
    File jar = project.getArtifact().getFile();
    String classPath = (jar == null ? classes() : jar) + File.pathSeparator + out + File.separator;
    getLog()
        .info(
            "Run with: java \"@%s\" -cp \"%s*\" MAIN_CLASS"
                .formatted(out.resolve(Rewrite.ARGUMENTS), classPath));
    if (rewrite.report().sites().stream().anyMatch(site -> site.rule() == RuleId.UNSAFE)) {
      warnOfUnrewrittenPacking();
    }
  }

  /**
   * Deletes the jars of dependencies that have gone since the last build, which a wildcard class
   * path would still pick up. Files that this goal did not write stay.
   */
  private void replaceEarlierOutput(Path out, Collection<Path> written) throws IOException {
    Path list = workFile("transform-dependencies.list");
    Set<String> all = new TreeSet<>(Files.exists(list) ? Files.readAllLines(list) : List.of());
    for (Path earlier : all.stream().map(Path::of).toList()) {
      if (out.equals(earlier.getParent()) && !written.contains(earlier)) {
        if (Files.exists(earlier)
            && !new WrittenFiles(out).delete(earlier.getFileName().toString())) {
          getLog().warn(earlier + " is no dependency any more. It was changed, so it stays.");
        }
        all.remove(earlier.toString());
      }
    }
    written.forEach(path -> all.add(path.toString()));
    Files.createDirectories(list.getParent());
    Files.write(list, all);
  }
}
