package io.github.fastfields.maven;

import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import io.github.fastfields.transformers.model.RuleId;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.LifecyclePhase;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.apache.maven.plugins.annotations.ResolutionScope;
import org.jspecify.annotations.Nullable;

/** Fails the build on sites in its classes and dependencies that will not survive deny. */
@Mojo(
    name = "check",
    defaultPhase = LifecyclePhase.VERIFY,
    requiresDependencyResolution = ResolutionScope.RUNTIME,
    threadSafe = true)
public final class CheckMojo extends ScanMojo {
  /** An earlier JSON report, such as a copy of target/fastfields/check.json, to accept. */
  @Parameter(property = "fastfields.baseline")
  private @Nullable File baseline;

  @Override
  void run(Options options) throws IOException, MojoFailureException {
    if (!options.rules().contains(RuleId.UNSAFE)) {
      throw new UsageException(Check.NEEDS_UNSAFE_RULE);
    }
    Report report = scan(options).orElse(null);
    if (report == null) {
      return;
    }
    Path accepted = baseline == null ? null : baseline.toPath();
    Check check = Check.of(report, accepted);
    check.message().lines().forEach(check.passed() ? getLog()::info : getLog()::error);
    Path json = workFile("check.json");
    // Writing over the baseline would make the next build accept what this one refuses.
    if (accepted == null || !Files.exists(json) || !Files.isSameFile(json, accepted)) {
      write(report, json);
    }
    if (!check.passed()) {
      throw new MojoFailureException(check.headline());
    }
  }
}
