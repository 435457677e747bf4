package io.github.fastfields.offline;

import io.github.fastfields.offline.files.FileProblem;
import io.github.fastfields.offline.files.Folder;
import io.github.fastfields.offline.files.InputFile;
import io.github.fastfields.offline.files.Inputs;
import io.github.fastfields.offline.files.PackageIndex;
import io.github.fastfields.offline.files.Spool;
import io.github.fastfields.offline.inspect.ContainerResult;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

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

  /**
   * What the output is to be like.
   *
   * @param selfContained whether to rewrite only what needs no runtime
   * @param internalApi whether flags and manifests let the runtime use the JDK's internal Unsafe
   * @param dropSignatures whether a signed jar that would change loses its signature, or is left
   * @param runtimeInside whether a jar that calls the runtime gets its classes, executable or not
   * @param classPath where else to look up classes
   */
  public record Settings(
      boolean selfContained,
      boolean internalApi,
      boolean dropSignatures,
      boolean runtimeInside,
      List<Path> classPath) {

    /** Refuses a contradiction with a {@link UsageException}. */
    public Settings {
      if (selfContained && internalApi) {
        throw new UsageException(
            "the internal API is for the runtime, which self-contained output leaves out; ask for"
                + " only one");
      }
      classPath = List.copyOf(classPath);
    }
  }

  private final Options options;
  private final Settings settings;
  private final Progress progress;

  public Offline(Options options, Settings settings) {
    this(options, settings, (origin, done, total) -> {});
  }

  public Offline(Options options, Settings settings, Progress progress) {
    this.options = options;
    this.settings = settings;
    this.progress = progress;
  }

  /** Reports what {@link #rewrite} would, and writes nothing. */
  public Report scan(List<Path> inputs) throws IOException {
    List<InputFile> inputFiles = Inputs.of(inputs).inputFiles();
    try (Spool spool = Spool.temporary()) {
      return ContainerResult.report(visit(inputFiles, spool, false), options);
    }
  }

  /**
   * Writes each input under its own file name in {@code out}, with {@link Rewrite#ARGUMENTS} and,
   * if it is needed, the runtime's jar. Nothing appears there until all is written.
   *
   * @throws UsageException if that would replace an input, or any file but one that fastfields
   *     wrote and that has not changed since
   */
  public Rewrite rewrite(List<Path> paths, Path out) throws IOException {
    Inputs inputs = Inputs.of(paths);
    try (Staging staging = Staging.open(out, inputs.outputNames())) {
      List<ContainerResult> found;
      Launch launch;
      try (Spool spool = new Spool(staging.scratch())) {
        found = visit(inputs.inputFiles(), spool, true);
        OutputLayout layout = new OutputLayout(inputs.inputFiles(), found);
        launch = new Launch(layout, out);
        new OutputWriter(staging.folder(), settings.runtimeInside()).write(layout, launch);
      }
      staging.commit();
      Report report = ContainerResult.report(found, options);
      return new Rewrite(report, inputs.outputsIn(out), launch.notes(report), launch.arguments());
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
      index.addClassPath(settings.classPath());
      ContainerResult found = transformer(spool, true).visitAlone(compiled, index);
      ModuleInfo.requireRuntime(compiled, found);
      folder.apply(found.changes());
      return ContainerResult.report(List.of(found), options);
    } catch (IOException problem) {
      throw FileProblem.writing(classes, problem);
    }
  }

  private List<ContainerResult> visit(List<InputFile> inputFiles, Spool spool, boolean writing)
      throws IOException {
    try (PackageIndex index = new PackageIndex()) {

      // This also refuses an input that is damaged or too large before any time is spent.
      for (InputFile inputFile : inputFiles) {
        inputFile.addTo(index);
      }
      index.addClassPath(settings.classPath());
      return transformer(spool, writing).visit(inputFiles, index);
    }
  }

  private ContainerTransformer transformer(Spool spool, boolean writing) {
    Target target = settings.selfContained() ? Target.SELF_CONTAINED : Target.WITH_RUNTIME;
    return new ContainerTransformer(
        new Transformer(options, target), settings, spool, writing, progress);
  }
}
