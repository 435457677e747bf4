package io.github.fastfields.maven;

import io.github.fastfields.offline.Offline;
import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.ResolutionScope;

/**
 * Rewrites the project's own classes where they are. The result is self-contained unless the
 * project depends on fastfields-runtime.
 */
@Mojo(
    name = "transform",
    defaultPhase = LifecyclePhase.PROCESS_CLASSES,
    requiresDependencyResolution = ResolutionScope.COMPILE_PLUS_RUNTIME,
    threadSafe = true)
public final class TransformMojo extends OfflineMojo {
  private static final int WARNING_LIMIT = 20;

  @Override
  void run(Options options) throws IOException {
    if (!Files.isDirectory(classes())) {
      getLog().info("Skipped, since there are no classes in " + classes() + ".");
      return;
    }
    boolean withRuntime = shipsRuntime() && !selfContained;
    Offline offline =
        shipsRuntime() ? offline(options, dependencies(), false) : selfContained(options);
    Report report = offline.rewriteInPlace(classes(), originals());
    logSites(report, withRuntime);
    warnOfFailures(report);
    List<String> flags = report.inputs().stream().flatMap(input -> input.flags().stream()).toList();
    if (!flags.isEmpty()) {
      getLog().warn("Run the rewritten classes with " + String.join(" ", flags));
    }
    write(report, workFile("transform.html"));
    warnOfUnrewrittenPacking();
  }

  /** The compiler sees no reason to replace the classes that an earlier build rewrote. */
  @Override
  void skipped() throws IOException {
    if (Files.isDirectory(originals()) && Files.isDirectory(classes())) {
      Options nothing = Options.of(List.of(), List.of(), List.of("*"));
      selfContained(nothing).rewriteInPlace(classes(), originals());
    }
  }

  private static Offline selfContained(Options options) {
    return new Offline(options, new Offline.Settings(true, false, false, false, List.of()));
  }

  private Path originals() {
    return workFile("originals");
  }

  private void logSites(Report report, boolean withRuntime) {
    List<Site> kept = report.sites().stream().filter(at -> at.outcome() == Outcome.KEPT).toList();
    int all = report.sites().size();
    String form = withRuntime ? "for use with fastfields-runtime" : "self-contained";
    getLog().info("Rewrote " + (all - kept.size()) + " of " + all + " sites, " + form + ".");

    List<Site> refused = kept.stream().filter(site -> !Check.passes(site)).toList();
    refused.stream().limit(WARNING_LIMIT).forEach(site -> getLog().warn(describe(site)));
    if (refused.size() > WARNING_LIMIT) {
      getLog().warn("The report lists all " + refused.size() + " kept Unsafe calls.");
    }
  }

  private static String describe(Site site) {
    Reason reason = Objects.requireNonNull(site.decision().reason());
    return "Kept %s in %s (%s:%d). %s %s"
        .formatted(
            site.decision().operation(),
            site.className(),
            Objects.requireNonNullElse(site.sourceFile(), "unknown source"),
            site.line(),
            reason.text(),
            reason.remedy());
  }
}
