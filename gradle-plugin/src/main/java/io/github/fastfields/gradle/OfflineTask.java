package io.github.fastfields.gradle;

import io.github.fastfields.offline.Offline;
import io.github.fastfields.offline.Rewrite;
import io.github.fastfields.report.Reports;
import io.github.fastfields.transformers.Options;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.work.DisableCachingByDefault;

/** A task that reads class files at build time. */
@DisableCachingByDefault(because = "each task decides")
public abstract class OfflineTask extends FastFieldsTask implements RewriteParameters {
  void takeDefaultsFrom(RewriteParameters extension) {
    getRules().convention(extension.getRules());
    getIncludes().convention(extension.getIncludes());
    getExcludes().convention(extension.getExcludes());
    getSelfContained().convention(extension.getSelfContained());
    getUseInternalApi().convention(extension.getUseInternalApi());
    getDropSignatures().convention(extension.getDropSignatures());
  }

  Options options() {
    return Options.of(getRules().get(), getIncludes().get(), getExcludes().get());
  }

  Offline offline(List<Path> classPath, boolean runtimeInside) {
    return new Offline(
        options(),
        new Offline.Settings(
            getSelfContained().get(),
            getUseInternalApi().get(),
            getDropSignatures().get(),
            runtimeInside,
            classPath));
  }

  void rewrite(File input, boolean runtimeInside, DirectoryProperty out, RegularFileProperty report)
      throws IOException {
    Rewrite rewrite =
        offline(List.of(), runtimeInside)
            .rewrite(List.of(input.toPath()), out.get().getAsFile().toPath());
    getLogger()
        .lifecycle(
            "Wrote {}. {}", out.file(input.getName()).get(), Reports.paragraph(rewrite.report()));
    rewrite.notes().forEach(getLogger()::warn);
    write(rewrite.report(), List.of(report.get().getAsFile()), List.of());
  }
}
