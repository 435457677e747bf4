package io.github.fastfields.gradle;

import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.RegularFileProperty;
import org.gradle.api.provider.ListProperty;
import org.gradle.api.provider.Property;

/** The {@code fastfields} block of a build script. It has the Maven plugin's parameters. */
public interface FastFieldsExtension extends RewriteParameters {
  /** Skips every task, and adds the agent nowhere. By default the property fastfields.skip. */
  Property<Boolean> getSkip();

  /** Makes the agent refuse each access that supported API cannot make, unless it is permitted. */
  Property<Boolean> getStrict();

  /** Whether the agent moves sites whose field is unknown to supported API. */
  Property<Boolean> getLink();

  /** With strict, the causes, class patterns and pairs that may still use Unsafe. */
  ListProperty<String> getPermit();

  /** Makes the agent print a summary as its JVM exits. */
  Property<Boolean> getVerbose();

  /** A folder for the classes as the agent rewrites them, in the JVMs that Gradle starts. */
  DirectoryProperty getDump();

  /** One report on all test JVMs. As with the agent's own option, giving it turns link on. */
  RegularFileProperty getAgentReport();

  /** Whether the application's distribution and start scripts get the agent, as by default. */
  Property<Boolean> getAgentInDistribution();

  /** Whether reports and checks cover the run-time dependencies, as by default. */
  Property<Boolean> getIncludeDependencies();

  /** The files of fastfieldsReport, each in the format of its extension. */
  ConfigurableFileCollection getReports();

  /** The files of fastfieldsAggregateReport. */
  ConfigurableFileCollection getAggregateReports();

  /** An earlier JSON report, whose findings fastfieldsCheck accepts. */
  RegularFileProperty getBaseline();

  /** The jar or war to rewrite, or to embed the agent in. By default the fattest that is built. */
  RegularFileProperty getArchive();

  /** Where fastfieldsRewrite writes. */
  DirectoryProperty getOutputDirectory();

  /** Whether fastfieldsEmbed also enables native access in the manifest. */
  Property<Boolean> getNativeAccess();
}
