package io.github.fastfields.gradle;

import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.RuleId;
import java.io.File;
import java.io.IOException;
import java.util.List;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.tasks.CacheableTask;
import org.gradle.api.tasks.InputFile;
import org.gradle.api.tasks.Optional;
import org.gradle.api.tasks.OutputFile;
import org.gradle.api.tasks.PathSensitive;
import org.gradle.api.tasks.PathSensitivity;
import org.gradle.api.tasks.VerificationException;

/** Fails the build on findings in its classes and dependencies that need a fix. */
@CacheableTask
public abstract class CheckTask extends ScanTask {
  /** An earlier JSON report, whose findings are accepted. */
  @InputFile
  @Optional
  @PathSensitive(PathSensitivity.NONE)
  public abstract RegularFileProperty getBaseline();

  /** The JSON report of this check, of which a copy can be the baseline. */
  @OutputFile
  public abstract RegularFileProperty getReport();

  @Override
  void run() throws IOException {
    if (!options().rules().contains(RuleId.UNSAFE)) {
      throw new UsageException(Check.NEEDS_UNSAFE_RULE);
    }
    File json = getReport().get().getAsFile();
    File baseline = getBaseline().getAsFile().getOrNull();
    if (json.equals(baseline)) {
      throw new UsageException(
          "each check would write over its baseline " + json + "; copy that into the project");
    }
    Report report = scan();
    Check check = Check.of(report, baseline == null ? null : baseline.toPath());
    write(report, List.of(json), List.of());
    if (!check.passed()) {
      throw new VerificationException(check.message().stripTrailing());
    }
    getLogger().lifecycle(check.message().stripTrailing());
  }
}
