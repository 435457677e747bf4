package io.github.fastfields.it.support;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Builds the command line of a forked JVM. Its class path starts with the test classes. */
public final class Jvm {
  public static final Path FASTFIELDS_JAR =
      Path.of(System.getProperty("fastfields.jar")).toAbsolutePath().normalize();
  public static final Path TEST_CLASSES = Path.of("target/test-classes").toAbsolutePath();

  /** The file to which forks add their coverage, or empty if none is recorded. */
  private static final String COVERAGE = System.getProperty("fastfields.coverage", "");

  private final InstalledJdk jdk;
  private final List<String> flags = new ArrayList<>();
  private final List<String> classPath = new ArrayList<>(List.of(TEST_CLASSES.toString()));

  private Jvm(InstalledJdk jdk) {
    this.jdk = jdk;
  }

  public static Jvm on(Jdk jdk) {
    return on(jdk.installed());
  }

  public static Jvm on(InstalledJdk jdk) {
    return new Jvm(jdk);
  }

  /** The jars among this module's test dependencies whose file names start with {@code prefix}. */
  public static List<Path> jars(String prefix) {
    List<Path> jars =
        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .filter(jar -> jar.getFileName().toString().startsWith(prefix))
            .toList();
    assertThat(jars).as("test dependencies named %s*", prefix).isNotEmpty();
    return jars;
  }

  public Jvm flags(String... more) {
    flags.addAll(List.of(more));
    return this;
  }

  /** Refuses Unsafe's memory methods, on a JDK that can. */
  public Jvm deny() {
    return jdk.canRefuseUnsafe() ? flags("--sun-misc-unsafe-memory-access=deny") : this;
  }

  /** Lets Unsafe be used without a warning, as for the run that others are compared with. */
  public Jvm allow() {
    return jdk.canRefuseUnsafe() ? flags("--sun-misc-unsafe-memory-access=allow") : this;
  }

  /** Lets reflection write final fields, on a JDK that restricts that. */
  public Jvm finalFields() {
    return jdk.feature() >= 26 ? flags("--enable-final-field-mutation=ALL-UNNAMED") : this;
  }

  public Jvm nativeAccess() {
    return flags("--enable-native-access=ALL-UNNAMED");
  }

  public Jvm agent(String... options) {
    String suffix = options.length == 0 ? "" : "=" + String.join(",", options);
    return flags("-javaagent:" + FASTFIELDS_JAR + suffix);
  }

  public Jvm libraries(String... prefixes) {
    for (String prefix : prefixes) {
      jars(prefix).forEach(this::classPath);
    }
    return this;
  }

  public Jvm classPath(Path entry) {
    classPath.add(entry.toString());
    return this;
  }

  public Output run(Class<?> program, String... arguments)
      throws IOException, InterruptedException {
    return Output.of(command(program, arguments));
  }

  public ProcessBuilder command(Class<?> program, String... arguments) {
    ProcessBuilder builder =
        command("-cp", String.join(File.pathSeparator, classPath), program.getName());
    builder.command().addAll(List.of(arguments));
    return builder;
  }

  /** A command of fastfields.jar. It ends before C2 would repay its work. */
  public ProcessBuilder fastfields(Object... arguments) {
    ProcessBuilder builder = command("-XX:TieredStopAtLevel=1", "-jar", FASTFIELDS_JAR.toString());
    Stream.of(arguments).map(String::valueOf).forEach(builder.command()::add);
    return builder;
  }

  /** The launcher and the flags, then {@code arguments}, such as {@code -jar} and a path. */
  public ProcessBuilder command(String... arguments) {
    List<String> command = new ArrayList<>(List.of(jdk.tool("java")));
    command.addAll(coverageAgent());
    command.addAll(flags);
    command.addAll(List.of(arguments));
    ProcessBuilder builder = new ProcessBuilder(command);
    // The launcher announces these on standard error.
    builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS"));
    return builder;
  }

  /** A JVM can have one JaCoCo agent only, so a test that brings its own is not recorded. */
  private List<String> coverageAgent() {
    if (COVERAGE.isEmpty() || flags.stream().anyMatch(flag -> flag.contains("org.jacoco"))) {
      return List.of();
    }
    // The classes of the agent's private loader have no location.
    String options =
        "inclnolocationclasses=true,includes=io.github.fastfields.*,"
            + "excludes=io.github.fastfields.it.*,destfile=";
    return List.of(
        "-Dfastfields.showClassNames=true",
        "-javaagent:" + jars("org.jacoco.agent").get(0) + "=" + options + COVERAGE);
  }
}
