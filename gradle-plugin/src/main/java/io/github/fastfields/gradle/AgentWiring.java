package io.github.fastfields.gradle;

import java.io.File;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import org.gradle.api.Action;
import org.gradle.api.GradleException;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.distribution.DistributionContainer;
import org.gradle.api.file.Directory;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.JavaExec;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.testing.Test;

/** Puts the agent on the JVMs that a project starts, and into its distribution. */
final class AgentWiring {
  private static final Set<String> RUN_TASKS = Set.of("run", "bootRun");

  private final Project project;
  private final FastFieldsExtension extension;
  private final TaskProvider<AgentJarTask> jar;

  AgentWiring(Project project, FastFieldsExtension extension) {
    this.project = project;
    this.extension = extension;
    this.jar =
        project
            .getTasks()
            .register(
                "fastfieldsAgentJar",
                AgentJarTask.class,
                task -> task.getJar().convention(inBuild("fastfields/agent/fastfields.jar")));
  }

  Provider<RegularFile> jar() {
    return jar.flatMap(AgentJarTask::getJar);
  }

  /** The agent's options that name no file, as {@code key=value}. */
  Provider<List<String>> options() {
    return project.provider(() -> pairs(false));
  }

  void addToRuns() {
    project
        .getTasks()
        .withType(JavaExec.class)
        .configureEach(
            run -> {
              if (RUN_TASKS.contains(run.getName())) {
                run.getJvmArgumentProviders().add(0, argument(options()));
              }
            });
  }

  void addToTests(FileCollection sourceRoots) {
    TaskContainer tasks = project.getTasks();
    Provider<Directory> forks = project.getLayout().getBuildDirectory().dir("fastfields/forks");
    TaskProvider<MergeTask> merge =
        tasks.register(
            "fastfieldsTestReport",
            MergeTask.class,
            task -> {
              task.setDescription("Merges the agent's reports of all test JVMs.");
              task.mustRunAfter(tasks.withType(Test.class));
              task.getParts().from(project.fileTree(forks, tree -> tree.include("*/*.json")));
              task.getSourceRoots().from(sourceRoots);
              Configuration tested = project.getConfigurations().getByName("testRuntimeClasspath");
              task.getDependencyPaths()
                  .set(DependencyPaths.of(tested, tested.getIncoming().getArtifacts()));
              task.getReports()
                  .from(
                      extension.getAgentReport().orElse(inBuild("reports/fastfields/agent.html")));
            });
    tasks
        .withType(Test.class)
        .configureEach(
            test -> {
              AgentArgument argument = argument(project.provider(() -> pairs(true)));
              String name = test.getName();
              argument.getForkReports().set(forks.map(all -> all.dir(name)));
              test.getOutputs()
                  .dir(argument.getForkReports())
                  .withPropertyName("fastfieldsReports");
              test.getJvmArgumentProviders().add(0, argument);
              test.doFirst(new DeleteEarlierReports(argument.getForkReports()));
              test.finalizedBy(merge);
            });
  }

  void addToDistribution() {
    Provider<Boolean> enabled =
        extension.getAgentInDistribution().zip(extension.getSkip(), (on, skip) -> on && !skip);
    project
        .getExtensions()
        .getByType(DistributionContainer.class)
        .getByName("main")
        .getContents()
        .from(jarIf(enabled), copy -> copy.into("lib"));
    project
        .getTasks()
        .named("startScripts")
        .configure(
            scripts -> {
              scripts.getInputs().property("fastfieldsAgent", enabled);
              scripts.getInputs().property("fastfieldsOptions", options());
              scripts.doLast(new AgentInScripts(enabled, options()));
            });
  }

  private AgentArgument argument(Provider<List<String>> options) {
    AgentArgument argument = project.getObjects().newInstance(AgentArgument.class);
    argument.getJar().from(jarIf(extension.getSkip().map(skip -> !skip)));
    argument.getOptions().set(options);
    argument.getDump().set(extension.getDump());
    return argument;
  }

  private FileCollection jarIf(Provider<Boolean> wanted) {
    // Unlike a mapped provider, this is called before the configuration cache stores the task.
    Callable<Object> jarOrNothing = () -> wanted.get() ? jar : List.of();
    return project.files(jarOrNothing);
  }

  private List<String> pairs(boolean forTests) {
    List<String> pairs = new ArrayList<>();
    extension.getRules().get().forEach(rule -> pairs.add("rules=" + rule));
    extension.getIncludes().get().forEach(pattern -> pairs.add("includes=" + pattern));
    extension.getExcludes().get().forEach(pattern -> pairs.add("excludes=" + pattern));
    extension.getPermit().get().forEach(entry -> pairs.add("permit=" + entry));
    boolean strict = extension.getStrict().get();
    boolean verbose = extension.getVerbose().get();
    if (strict) {
      pairs.add("strict=true");
    }
    if (verbose) {
      pairs.add("verbose=true");
    }
    if (extension.getLink().isPresent()) {
      pairs.add("link=" + extension.getLink().get());
    } else if (forTests && !extension.getAgentReport().isPresent() && !strict && !verbose) {
      // A report that nobody asked for must not take the tests out of the mode that users ship.
      pairs.add("link=false");
    }
    return pairs;
  }

  private Provider<RegularFile> inBuild(String path) {
    return project.getLayout().getBuildDirectory().file(path);
  }

  /** A JVM never replaces another's report, so those of the task's last run would count again. */
  private static final class DeleteEarlierReports implements Action<Task> {
    private final DirectoryProperty folder;

    DeleteEarlierReports(DirectoryProperty folder) {
      this.folder = folder;
    }

    @Override
    public void execute(Task test) {
      for (File report : folder.getAsFileTree().matching(files -> files.include("*.json"))) {
        if (!report.delete()) {
          throw new GradleException("cannot delete " + report + "; delete it, and build again");
        }
      }
    }
  }
}
