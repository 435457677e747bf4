package io.github.fastfields.offline;

import io.github.fastfields.offline.files.Archive;
import io.github.fastfields.offline.files.ClassPath;
import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.FileProblem;
import io.github.fastfields.offline.files.Folder;
import io.github.fastfields.offline.files.InputFile;
import io.github.fastfields.offline.files.Inputs;
import io.github.fastfields.offline.files.PackageIndex;
import io.github.fastfields.offline.files.Spool;
import io.github.fastfields.offline.inspect.ContainerResult;
import io.github.fastfields.offline.inspect.UnreadFiles;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Scans and rewrites class files, class folders, jars, wars and folders of them. Immutable.
 *
 * <p>The message of every {@link IOException} from here is one line that names the file, the cause
 * and the remedy.
 */
public final class Offline {
  /** Hears of each jar or folder as work on it starts. */
  public interface Progress {
    void starting(String origin, int done, int total);
  }

  private enum Switch {
    DROP_SIGNATURES,
    INTERNAL_API,
    RUNTIME_INSIDE
  }

  private final Transformer transformer;
  private final List<Path> classPath;
  private final Set<Switch> switches;
  private final Progress progress;

  public Offline(Options options, Target target) {
    this(new Transformer(options, target), List.of(), Set.of(), (origin, done, total) -> {});
  }

  private Offline(
      Transformer transformer, List<Path> classPath, Set<Switch> switches, Progress progress) {
    this.transformer = transformer;
    this.classPath = List.copyOf(classPath);
    this.switches = switches;
    this.progress = progress;
  }

  /** Also looks in these jars and folders for classes that the inputs refer to. */
  public Offline withClassPath(List<Path> entries) {
    return new Offline(transformer, entries, switches, progress);
  }

  /** Whether a signed jar that would change loses its signature, or is left as it is. */
  public Offline withSignaturesDropped(boolean drop) {
    return with(Switch.DROP_SIGNATURES, drop);
  }

  /** Whether the output's flags and manifests let the runtime use the JDK's internal Unsafe. */
  public Offline withInternalApi(boolean use) {
    return with(Switch.INTERNAL_API, use);
  }

  /**
   * Whether a jar that calls the runtime gets the runtime's classes even if it is not executable.
   */
  public Offline withRuntimeInside(boolean inside) {
    return with(Switch.RUNTIME_INSIDE, inside);
  }

  public Offline withProgress(Progress listener) {
    return new Offline(transformer, classPath, switches, listener);
  }

  private Offline with(Switch which, boolean on) {
    Set<Switch> changed = new HashSet<>(switches);
    if (on) {
      changed.add(which);
    } else {
      changed.remove(which);
    }
    return new Offline(transformer, classPath, changed, progress);
  }

  private boolean dropsSignatures() {
    return switches.contains(Switch.DROP_SIGNATURES);
  }

  /** Reports what {@link #rewrite} would, and writes nothing. */
  public Report scan(List<Path> inputs) throws IOException {
    List<InputFile> inputFiles = Inputs.of(inputs).inputFiles();
    try (Spool spool = Spool.temporary()) {
      return ContainerResult.report(visit(inputFiles, spool, false));
    }
  }

  /**
   * Writes each input under its own file name in {@code out}, with {@link Rewrite#ARGUMENTS} and,
   * if it is needed, {@link Rewrite#RUNTIME_JAR}. Nothing appears there until all is written.
   *
   * @throws UsageException if that would change an input, or replace a folder of the user's
   */
  public Rewrite rewrite(List<Path> paths, Path out) throws IOException {
    Inputs inputs = Inputs.of(paths);
    try (Staging staging = Staging.open(out, inputs.outputNames())) {
      List<ContainerResult> found;
      Launch launch;
      try (Spool spool = new Spool(staging.scratch())) {
        found = visit(inputs.inputFiles(), spool, true);
        OutputLayout layout = new OutputLayout(inputs.inputFiles(), found);
        launch = new Launch(layout, out, dropsSignatures());
        new OutputWriter(
                staging.folder(),
                spool,
                dropsSignatures(),
                switches.contains(Switch.RUNTIME_INSIDE))
            .write(layout, launch);
      }
      staging.commit();
      return new Rewrite(
          ContainerResult.report(found), inputs.outputsIn(out), launch.notes(), launch.arguments());
    } catch (IOException problem) {
      throw FileProblem.writing(out, problem);
    }
  }

  /**
   * Rewrites the classes of a folder where they are. A later run starts again from the classes as
   * they were compiled, so it reports the same sites, follows changed options, and touches only the
   * files whose content changes.
   *
   * @param originals a folder outside {@code classes}, in which one run leaves those for the next
   */
  public Report rewriteInPlace(Path classes, Path originals) throws IOException {
    InPlace folder = InPlace.open(classes, originals);
    Folder compiled = folder.asCompiled();
    try (Spool spool = Spool.temporary();
        PackageIndex index = new PackageIndex()) {
      ClassPath.addTo(index, classPath);
      ContainerTransformer containers =
          new ContainerTransformer(transformer, spool, true, dropsSignatures(), origin -> {});
      ContainerResult found = containers.visitFolder(compiled, index);
      ModuleInfo.requireRuntime(compiled, found);
      folder.apply(found.changes());
      return ContainerResult.report(withBackEnd(List.of(found)));
    } catch (IOException problem) {
      throw FileProblem.writing(classes, problem);
    }
  }

  private List<ContainerResult> visit(List<InputFile> inputFiles, Spool spool, boolean writing)
      throws IOException {
    List<ContainerResult> found = new ArrayList<>();
    ContainerTransformer containers =
        new ContainerTransformer(
            transformer,
            spool,
            writing,
            dropsSignatures(),
            origin -> progress.starting(origin, found.size(), inputFiles.size()));
    try (PackageIndex index = new PackageIndex()) {
      // This also refuses an input that is damaged or too large before any time is spent.
      for (InputFile inputFile : inputFiles) {
        inputFile.addTo(index);
      }
      ClassPath.addTo(index, classPath);
      for (InputFile inputFile : inputFiles) {
        try (Container container = inputFile.open()) {
          ContainerResult result =
              container instanceof Archive archive
                  ? containers.visitArchive(archive, index)
                  : containers.visitFolder(container, index);
          if (inputFile.kind() == InputFile.FileKind.FOLDER) {
            UnreadFiles.in(inputFile.path(), inputFiles).forEach(result::add);
          }
          found.add(result);
        } catch (IOException problem) {
          throw FileProblem.reading(inputFile.path(), problem);
        }
      }
    }
    return withBackEnd(found);
  }

  private List<ContainerResult> withBackEnd(List<ContainerResult> found) {
    if (switches.contains(Switch.INTERNAL_API)) {
      found.forEach(ContainerResult::useInternalApi);
    }
    return found;
  }
}
