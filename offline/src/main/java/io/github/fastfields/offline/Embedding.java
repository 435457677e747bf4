package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.fastfields.offline.files.Archive;
import io.github.fastfields.offline.files.ArchiveWriter;
import io.github.fastfields.offline.files.Changes;
import io.github.fastfields.offline.files.ClassRoots;
import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.ContainerMetadata;
import io.github.fastfields.offline.files.FileProblem;
import io.github.fastfields.offline.files.Inputs;
import io.github.fastfields.offline.files.Limits;
import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.offline.files.Spool;
import io.github.fastfields.offline.inspect.JvmRequirements;
import io.github.fastfields.report.text.AccessRights;
import io.github.fastfields.transformers.UsageException;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Puts the agent inside an executable jar, so that {@code java -jar} starts it with no flag.
 *
 * @param agentJar {@code fastfields.jar}
 * @param options the agent's, which the caller has checked; may be empty
 * @param nativeAccess whether the manifest is to enable native access for the class path
 * @param dropSignatures whether a signed jar loses its signature, or is refused
 */
public record Embedding(
    Path agentJar, String options, boolean nativeAccess, boolean dropSignatures) {
  private static final String AGENT_PACKAGE = "io/github/fastfields/agent/";
  private static final String LICENCES = "META-INF/licenses/";
  private static final Pattern COMMAND_LINE_ONLY =
      Pattern.compile(
          "io/github/fastfields/(cli/|shaded/(picocli|commons)/|offline/runtime\\.bin)");

  /**
   * Writes a copy of {@code app} with the agent, in place of any that it had.
   *
   * @return what the user should know before running the copy where it is
   * @throws UsageException if the jar cannot start the agent, or {@code out} is a file that
   *     fastfields did not write, or that has changed since
   */
  public List<String> write(Path app, Path out) throws IOException {
    if (Files.isDirectory(out) || Files.isDirectory(app)) {
      throw new UsageException((Files.isDirectory(app) ? app : out) + " is a folder; name a jar");
    }
    Map<String, byte[]> agent = agentFiles();
    String name = Inputs.fileNameOf(out);
    Path folder = Objects.requireNonNullElse(out.getParent(), Path.of(""));
    try (Archive jar = open(app);
        Staging staging = Staging.open(folder, Map.of(app, name));
        Spool spool = new Spool(staging.scratch())) {
      Limits.admitting(jar);
      Changes changes = new Changes(spool);
      addTo(jar, agent, changes);
      OutputWriter.write(new ArchiveWriter(jar, changes), staging.folder().resolve(name));
      AccessRights.copy(app, staging.folder().resolve(name));
      staging.commit();
      return Launch.missingLibraries(
          out.toString(),
          ContainerMetadata.of(jar).classPath().stream()
              .map(OutputLayout::decoded)
              .filter(url -> liesBeside(app, url) && !liesBeside(out, url))
              .toList(),
          "Copy them there, or write the output beside " + app + ".");
    } catch (IOException problem) {
      throw FileProblem.writing(out, problem);
    }
  }

  private static boolean liesBeside(Path jar, String relative) {
    return new File(jar.toFile().getParentFile(), relative).exists();
  }

  private static Archive open(Path file) throws FileProblem {
    try {
      return Archive.open(file);
    } catch (IOException problem) {
      throw FileProblem.reading(file, problem);
    }
  }

  private Map<String, byte[]> agentFiles() throws IOException {
    Map<String, byte[]> files = new TreeMap<>();
    try (Archive jar = open(agentJar)) {
      for (String name : jar.names()) {
        if (name.startsWith(LICENCES)) {
          files.put(
              AGENT_PACKAGE + "licenses/" + name.substring(LICENCES.length()), jar.read(name));
        } else if (OwnFiles.isOwnClass(name) && !COMMAND_LINE_ONLY.matcher(name).lookingAt()) {
          files.put(name, jar.read(name));
        }
      }
    }
    if (!files.containsKey(OwnFiles.EMBEDDED_AGENT + ".class")) {
      throw new FileProblem(
          agentJar, "it has no agent to embed; use this release's fastfields.jar");
    }
    files.put(AGENT_PACKAGE + "embedded.options", options.getBytes(UTF_8));
    return files;
  }

  private void addTo(Container jar, Map<String, byte[]> agent, Changes changes) throws IOException {
    ContainerMetadata metadata = ContainerMetadata.of(jar);
    Descriptors descriptors = new Descriptors(jar, changes);
    refuseIfItCannotStart(metadata, descriptors.get(OwnFiles.LAUNCHER_AGENT));
    for (String name : jar.names()) {
      // What an earlier agent or runtime left would be mixed with this one.
      if (OwnFiles.isOwnClass(ClassRoots.withoutRoot(name))
          && !name.contains("-INF/classes/")
          && !agent.containsKey(name)) {
        changes.remove(name);
      }
    }
    for (Map.Entry<String, byte[]> file : agent.entrySet()) {
      changes.put(jar, file.getKey(), file.getValue());
    }
    String libraries = metadata.libraries();
    if (libraries != null) {
      // Spring Boot's extract drops the classes at the root, but keeps libraries and the manifest.
      descriptors.addLibrary(libraries, OwnFiles.AGENT_JAR, packed(agent));
    }
    descriptors.set(OwnFiles.LAUNCHER_AGENT, OwnFiles.EMBEDDED_AGENT.replace('/', '.'));
    descriptors.set("Can-Retransform-Classes", "true");
    if (nativeAccess) {
      descriptors.set("Enable-Native-Access", JvmRequirements.CLASS_PATH_CODE);
    }
    descriptors.finish();
  }

  private void refuseIfItCannotStart(ContainerMetadata jar, String launcherAgent) {
    String origin = jar.origin();
    if (jar.mainClass() == null) {
      throw new UsageException(
          origin
              + " has no Main-Class, and only java -jar starts an embedded agent; give the"
              + " executable jar, or run with -javaagent");
    }
    if (!launcherAgent.isEmpty() && !launcherAgent.replace('.', '/').startsWith(AGENT_PACKAGE)) {
      throw new UsageException(
          "%s already starts the agent %s, and a manifest can name only one; run with -javaagent"
              .formatted(origin, launcherAgent));
    }
    if (jar.isSigned() && !dropSignatures) {
      throw new UsageException(
          origin
              + " is signed, and the agent would break the signature; embed it before signing,"
              + " or with --drop-signatures (in a build, dropSignatures)");
    }
  }

  private static byte[] packed(Map<String, byte[]> files) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      for (Map.Entry<String, byte[]> file : files.entrySet()) {
        ZipEntry entry = new ZipEntry(file.getKey());
        entry.setTimeLocal(ArchiveWriter.FIXED_TIME);
        zip.putNextEntry(entry);
        zip.write(file.getValue());
      }
    }
    return bytes.toByteArray();
  }
}
