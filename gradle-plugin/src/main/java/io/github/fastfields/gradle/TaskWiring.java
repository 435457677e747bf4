package io.github.fastfields.gradle;

import java.util.List;
import java.util.concurrent.Callable;
import org.gradle.api.Action;
import org.gradle.api.Project;
import org.gradle.api.Task;
import org.gradle.api.artifacts.ArtifactCollection;
import org.gradle.api.artifacts.Configuration;
import org.gradle.api.attributes.LibraryElements;
import org.gradle.api.file.ConfigurableFileCollection;
import org.gradle.api.file.DirectoryProperty;
import org.gradle.api.file.FileCollection;
import org.gradle.api.file.RegularFile;
import org.gradle.api.provider.Provider;
import org.gradle.api.tasks.SourceSet;
import org.gradle.api.tasks.SourceSetContainer;
import org.gradle.api.tasks.Sync;
import org.gradle.api.tasks.TaskContainer;
import org.gradle.api.tasks.TaskProvider;
import org.gradle.api.tasks.bundling.AbstractArchiveTask;

/** Registers the tasks that users call, with their inputs and outputs. */
final class TaskWiring {
  private static final String REPORT = "fastfieldsReport";
  private static final String JSON_TO_MERGE = "fastfields/part.json";

  /** The first of these that a project has holds most of what it runs with. */
  private static final List<String> ARCHIVE_TASKS =
      List.of("bootWar", "bootJar", "shadowJar", "war", "jar");

  private final Project project;
  private final FastFieldsExtension extension;
  private final DirectoryProperty build;

  TaskWiring(Project project, FastFieldsExtension extension) {
    this.project = project;
    this.extension = extension;
    this.build = project.getLayout().getBuildDirectory();
  }

  FileCollection sourceRoots() {
    return mainOf(project).getAllJava().getSourceDirectories();
  }

  void addReportAndCheck() {
    register(
        REPORT,
        ReportTask.class,
        "Reports what in the classes and their dependencies uses Unsafe.",
        task -> {
          setInputs(task);
          task.getReports().from(givenOr(extension.getReports(), "report"));
          task.getJsonToMerge().set(build.file(JSON_TO_MERGE));
          task.getSourceRoots().from(sourceRoots());
        });
    register(
        "fastfieldsCheck",
        CheckTask.class,
        "Fails on findings that need a fix, and are not in the baseline.",
        task -> {
          setInputs(task);
          task.getBaseline().convention(extension.getBaseline());
          task.getReport().convention(report("check.json"));
        });
  }

  /** Other projects may have loaded this plugin anew, so none of our types is used on them. */
  void addAggregateReport() {
    register(
        "fastfieldsAggregateReport",
        MergeTask.class,
        "Writes one report on this project and those below it that apply the plugin.",
        task -> {
          task.getReports().from(givenOr(extension.getAggregateReports(), "aggregate"));
          for (Project each : project.getAllprojects()) {
            task.getParts().from(ifItReports(each, () -> partOf(each)));
            task.getSourceRoots()
                .from(ifItReports(each, () -> mainOf(each).getAllJava().getSourceDirectories()));
          }
        });
  }

  void addRewrite() {
    register(
        "fastfieldsRewrite",
        RewriteTask.class,
        "Writes a copy of the Boot jar, Shadow jar, war or jar that runs without the agent.",
        task -> {
          task.getArchive().convention(extension.getArchive());
          task.getOutputDirectory().convention(extension.getOutputDirectory());
          task.getReport().convention(report("rewrite.html"));
        });
  }

  void addEmbed(AgentWiring agent) {
    register(
        "fastfieldsEmbed",
        EmbedTask.class,
        "Writes a copy of the executable jar with the agent inside.",
        task -> task.getOutputDirectory().convention(build.dir("fastfields/embedded")));
    project
        .getTasks()
        .withType(EmbedTask.class)
        .configureEach(
            task -> {
              task.getArchive().convention(extension.getArchive());
              task.getAgentJar().convention(agent.jar());
              task.getOptions().convention(agent.options());
              task.getNativeAccess().convention(extension.getNativeAccess());
              task.getDropSignatures().convention(extension.getDropSignatures());
            });
  }

  void addRewriteDistribution() {
    TaskProvider<Sync> install = project.getTasks().named("installDist", Sync.class);
    register(
        "fastfieldsRewriteDist",
        RewriteDistributionTask.class,
        "Writes a copy of the installed distribution that runs without the agent.",
        task -> {
          task.getDistribution().fileProvider(install.map(Sync::getDestinationDir));
          task.getOutputDirectory().convention(build.dir("fastfields/install"));
          task.getReport().convention(report("rewrite-dist.html"));
        });
  }

  private void setInputs(ScanTask task) {
    Configuration runtime =
        project
            .getConfigurations()
            .getByName(mainOf(project).getRuntimeClasspathConfigurationName());
    // Another project counts by its classes, as in its own report, so that a merge has it once.
    LibraryElements classes =
        project.getObjects().named(LibraryElements.class, LibraryElements.CLASSES);
    ArtifactCollection artifacts =
        runtime
            .getIncoming()
            .artifactView(
                view ->
                    view.getAttributes()
                        .attribute(LibraryElements.LIBRARY_ELEMENTS_ATTRIBUTE, classes))
            .getArtifacts();
    task.getClasses().from(mainOf(project).getOutput().getClassesDirs());
    task.getDependencies().from(artifacts.getArtifactFiles());
    task.getIncludeDependencies().convention(extension.getIncludeDependencies());
    task.getDependencyPaths().set(DependencyPaths.of(runtime, artifacts));
  }

  Provider<RegularFile> fattestArchive() {
    TaskContainer tasks = project.getTasks();
    return project
        .provider(() -> ARCHIVE_TASKS.stream().filter(name -> hasTask(project, name)).toList())
        .flatMap(names -> tasks.named(names.get(0), AbstractArchiveTask.class))
        .flatMap(AbstractArchiveTask::getArchiveFile);
  }

  /** Decided late, since a project may be configured after the one above it. */
  private Callable<FileCollection> ifItReports(Project each, Callable<FileCollection> files) {
    return () -> hasTask(each, REPORT) ? files.call() : project.files();
  }

  private FileCollection partOf(Project each) {
    return project
        .files(each.getLayout().getBuildDirectory().file(JSON_TO_MERGE))
        .builtBy(each.getTasks().named(REPORT));
  }

  private Callable<Object> givenOr(ConfigurableFileCollection given, String name) {
    return () -> given.isEmpty() ? List.of(report(name + ".html"), report(name + ".json")) : given;
  }

  private Provider<RegularFile> report(String name) {
    return build.file("reports/fastfields/" + name);
  }

  private static boolean hasTask(Project each, String name) {
    return each.getTasks().findByName(name) != null;
  }

  private static SourceSet mainOf(Project each) {
    return each.getExtensions().getByType(SourceSetContainer.class).getByName("main");
  }

  private <T extends Task> void register(
      String name, Class<T> type, String description, Action<T> wiring) {
    project
        .getTasks()
        .register(
            name,
            type,
            task -> {
              task.setGroup("fastfields");
              task.setDescription(description);
              wiring.execute(task);
            });
  }
}
