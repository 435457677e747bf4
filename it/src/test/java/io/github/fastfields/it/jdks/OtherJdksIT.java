package io.github.fastfields.it.jdks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;
import static org.junit.platform.engine.discovery.ClassNameFilter.includeClassNamePatterns;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectPackage;

import io.github.fastfields.it.support.InstalledJdk;
import io.github.fastfields.it.support.Jdk;
import java.io.PrintWriter;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.parallel.Isolated;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import org.junit.platform.launcher.listeners.SummaryGeneratingListener;
import org.junit.platform.launcher.listeners.TestExecutionSummary;

/** Repeats the quick integration tests with each further JDK in the place of its kind. */
@Tag("long")
@Isolated
class OtherJdksIT {
  /** The classes to repeat, as a regular expression. */
  private static final String CLASSES = "fastfields.repeated";

  @TestFactory
  Stream<DynamicTest> theQuickTestsPass() {
    return Jdk.others().stream()
        .filter(jdk -> jdk.kind().isPresent())
        .map(jdk -> dynamicTest(jdk.home().toString(), () -> repeatOn(jdk)));
  }

  private static void repeatOn(InstalledJdk jdk) throws Exception {
    Stream<InstalledJdk> ofTheOtherKind =
        Stream.of(Jdk.values())
            .filter(kind -> kind != jdk.kind().orElseThrow())
            .flatMap(kind -> kind.find().stream());
    String homes =
        Stream.concat(Stream.of(jdk), ofTheOtherKind)
            .map(each -> each.home().toString())
            .collect(Collectors.joining(","));
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    System.getProperties().stringPropertyNames().stream()
        .filter(name -> name.startsWith("fastfields.") || name.startsWith("maven."))
        .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
    command.addAll(List.of("-Djdk.homes=" + homes, OtherJdksIT.class.getName()));
    Path log = Path.of("target", "tests-on-jdk-" + jdk.feature() + ".log");
    ProcessBuilder tests =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    tests.environment().put("CLASSPATH", System.getProperty("java.class.path"));

    int exit = tests.start().waitFor();
    assertThat(exit).as("%s", Files.readString(log, Charset.defaultCharset())).isZero();
  }

  public static void main(String[] arguments) {
    SummaryGeneratingListener listener = new SummaryGeneratingListener();
    LauncherFactory.create()
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .selectors(selectPackage("io.github.fastfields.it"))
                .filters(
                    includeClassNamePatterns(System.getProperty(CLASSES, ".*IT")),
                    TagFilter.excludeTags("long"))
                .build(),
            listener);
    TestExecutionSummary summary = listener.getSummary();
    PrintWriter out = new PrintWriter(System.out, true, Charset.defaultCharset());
    summary.printFailuresTo(out, 20);
    summary.printTo(out);
    System.exit(
        summary.getTotalFailureCount() == 0 && summary.getTestsSucceededCount() > 0 ? 0 : 1);
  }
}
