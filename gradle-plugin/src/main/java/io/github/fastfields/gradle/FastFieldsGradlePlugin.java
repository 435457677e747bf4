package io.github.fastfields.gradle;

import org.gradle.api.Plugin;
import org.gradle.api.Project;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.TaskContainer;

/** The plugin {@code io.github.fastfields}: the extension, the tasks and their defaults. */
public final class FastFieldsGradlePlugin implements Plugin<Project> {
  @Override
  public void apply(Project project) {
    FastFieldsExtension extension =
        project.getExtensions().create("fastfields", FastFieldsExtension.class);
    setDefaults(project, extension);
    Provider<Boolean> skip = extension.getSkip();
    TaskContainer tasks = project.getTasks();
    tasks
        .withType(FastFieldsTask.class)
        .configureEach(task -> task.onlyIf("fastfields.skip is not set", any -> !skip.get()));
    tasks.withType(OfflineTask.class).configureEach(task -> task.takeDefaultsFrom(extension));

    AgentWiring agent = new AgentWiring(project, extension);
    TaskWiring wiring = new TaskWiring(project, extension);
    if (!project.getChildProjects().isEmpty()) {
      wiring.addAggregateReport();
    }
    project
        .getPluginManager()
        .withPlugin(
            "java",
            java -> {
              extension.getArchive().convention(wiring.fattestArchive());
              agent.addToTests(wiring.sourceRoots());
              agent.addToRuns();
              wiring.addReportAndCheck();
              wiring.addRewrite();
              wiring.addEmbed(agent);
            });
    project
        .getPluginManager()
        .withPlugin(
            "application",
            application -> {
              agent.addToDistribution();
              wiring.addRewriteDistribution();
            });
  }

  private static void setDefaults(Project project, FastFieldsExtension extension) {
    Provider<String> skip = project.getProviders().gradleProperty("fastfields.skip");
    extension.getSkip().convention(skip.map(value -> !value.equals("false")).orElse(false));
    extension.getSelfContained().convention(false);
    extension.getUseInternalApi().convention(false);
    extension.getDropSignatures().convention(false);
    extension.getStrict().convention(false);
    extension.getVerbose().convention(false);
    extension.getNativeAccess().convention(false);
    extension.getAgentInDistribution().convention(true);
    extension.getIncludeDependencies().convention(true);
    extension
        .getOutputDirectory()
        .convention(project.getLayout().getBuildDirectory().dir("fastfields/rewritten"));
  }
}
