package io.github.fastfields.it.release;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Builds three projects, in both of Gradle's languages, with each Gradle that is given as {@code
 * -Dgradle.homes=/opt/gradle-8,/opt/gradle-9}. The tests that build again come last.
 */
@Tag("long")
@ParameterizedClass
@MethodSource("homes")
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class GradleIT {
  private static final String EVERYTHING =
      "test run bootRun fastfieldsAggregateReport :app:fastfieldsRewrite"
          + " :boot:fastfieldsRewrite fastfieldsRewriteDist :app:fastfieldsEmbed"
          + " :boot:fastfieldsEmbed";
  private static final int AGAIN = Order.DEFAULT + 1;

  /** Gradle's downloads and daemons, apart from the user's. */
  private static final Path USER_HOME = Path.of("target", "gradle-user-home").toAbsolutePath();

  @TempDir static Path folder;
  private static Path home;
  private static Path build;
  private static String firstLog;

  GradleIT(String unusedHome) {}

  static Stream<String> homes() {
    return Stream.of(System.getProperty("gradle.homes", "none").split(",", -1));
  }

  @BeforeParameterizedClassInvocation
  static void buildEverything(String gradleHome) throws Exception {
    assumeFalse(gradleHome.equals("none"), "no Gradle is given with -Dgradle.homes");
    home = Path.of(gradleHome);
    build = ReleaseFolder.copyOfBuild("gradle", Files.createTempDirectory(folder, "build"));
    // SARIF's paths start at the repository's root.
    Files.createDirectory(build.resolve(".git"));
    firstLog = succeeds(EVERYTHING);
  }

  @AfterParameterizedClassInvocation
  static void stopTheDaemon() throws Exception {
    if (firstLog != null) {
      gradle("--stop");
    }
  }

  @Test
  void runAndBootRunHaveTheAgent() {
    assertThat(firstLog.lines().filter("first with the flag"::equals)).hasSize(2);
  }

  @Test
  void testsPassUnderDenyInTheDefaultModeAndTheirReportsAreMerged() throws IOException {
    try (Stream<Path> forks = Files.list(build.resolve("app/build/fastfields/forks/test"))) {
      List<Path> reports = forks.toList();
      assertThat(reports).hasSize(2);
      assertThat(JsonReport.read(reports.get(0)).run().get("link").getAsBoolean()).isFalse();
    }
    assertThat(build.resolve("app/build/reports/fastfields/agent.html"))
        .content()
        .contains("org.jctools");
  }

  @Test
  void theDistributionStartsTheAgent() throws Exception {
    assertThat(start("app/build/install/app")).isEqualTo("first with the flag\n");
  }

  @Test
  void theRewrittenDistributionNeedsNoAgent() throws Exception {
    assertThat(start("app/build/fastfields/install/app")).isEqualTo("first alone\n");
    assertThat(build.resolve("app/build/fastfields/install/app/lib/fastfields.jar")).doesNotExist();
  }

  @Test
  void rewrittenAndEmbeddedJarsRunUnderDeny() throws Exception {
    for (String jar :
        List.of(
            "app/build/fastfields/rewritten/app-all.jar",
            "boot/build/fastfields/rewritten/boot.jar",
            "app/build/fastfields/embedded/app-all.jar",
            "boot/build/fastfields/embedded/boot.jar")) {
      ProcessBuilder java =
          Jvm.on(Jdk.JDK_25).deny().command("-jar", build.resolve(jar).toString());
      assertThat(Output.of(java).silently()).as(jar).isEqualTo("first alone\n");
    }
  }

  @Test
  void anEmbeddedJarIsSilentWithNoFlag() throws Exception {
    String jar = build.resolve("app/build/fastfields/embedded/app-all.jar").toString();

    assertThat(Output.of(Jvm.on(Jdk.JDK_25).command("-jar", jar)).silently())
        .isEqualTo("first alone\n");
  }

  /** Gradle instruments a plugin's classes, and the engine copies code from some of its own. */
  @Test
  void aJarIsRewrittenAsByTheCommandLine(@TempDir Path out) throws Exception {
    String original = build.resolve("boot/build/libs/boot.jar").toString();
    String tool = Jvm.FASTFIELDS_JAR.toString();
    Output.of(Jvm.on(Jdk.JDK_17).command("-jar", tool, "rewrite", "-o", out.toString(), original))
        .silently();

    assertThat(build.resolve("boot/build/fastfields/rewritten/boot.jar"))
        .hasSameBinaryContentAs(out.resolve("boot.jar"));
  }

  @Test
  void oneReportHasEachProjectAndJarOnce() throws IOException {
    assertThat(inputsOf("build/all.json"))
        .map(input -> Path.of(input.get("origin").getAsString()).getFileName().toString())
        .containsExactlyInAnyOrder("main", "main", "main", "jctools-core-4.0.5.jar");
    assertThat(build.resolve("build/all.sarif"))
        .content()
        .contains("core/src/main/java/example/Buffers.java");
  }

  @Test
  void aJarHasThePathByWhichItCame() throws IOException {
    assertThat(inputsOf("app/build/reports/fastfields/report.json"))
        .map(input -> String.valueOf(input.get("path")))
        .contains("[\"app\",\"core\",\"jctools-core\"]");
  }

  @Test
  @Order(AGAIN)
  void aSecondBuildIsUpToDateAndACleanOneComesFromTheCache() throws Exception {
    List<String> tasks =
        List.of(
            ":app:test",
            ":app:fastfieldsTestReport",
            ":app:fastfieldsReport",
            ":app:fastfieldsRewrite",
            ":app:fastfieldsRewriteDist",
            ":app:fastfieldsEmbed",
            ":fastfieldsAggregateReport");
    assertThat(succeeds(EVERYTHING))
        .contains(tasks.stream().map(task -> task + " UP-TO-DATE").toList())
        .doesNotContain(":app:run UP-TO-DATE", ":boot:bootRun UP-TO-DATE");

    Files.move(build.resolve("app/build"), build.resolveSibling("earlier app"));
    Files.move(build.resolve("build"), build.resolveSibling("earlier root"));
    // Only now: Boot's plugin makes the first entry depend on its classes not being there.
    assertThat(succeeds(EVERYTHING))
        .contains("Reusing configuration cache")
        .contains(tasks.stream().map(task -> task + " FROM-CACHE").toList());
    theRewrittenDistributionNeedsNoAgent();
  }

  @Test
  @Order(AGAIN + 1)
  void theCheckFailsUntilABaselineAcceptsTheFinding() throws Exception {
    Output failed = gradle(":core:fastfieldsCheck");
    assertThat(failed.exit()).isEqualTo(1);
    assertThat(failed.err()).contains("Check failed", "Buffers.java:");

    Files.copy(
        build.resolve("core/build/reports/fastfields/check.json"),
        build.resolve("core/known.json"));
    assertThat(succeeds(":core:fastfieldsCheck -Pbaseline=known.json")).contains("Check passed");
  }

  @Test
  @Order(AGAIN + 1)
  void aWrongRuleIsNamed() throws Exception {
    assertThat(gradle(":core:fastfieldsReport -Prule=fences").err())
        .contains("unknown rule 'fences'");
  }

  @Test
  @Order(AGAIN + 2)
  void skipLeavesTheAgentOut() throws Exception {
    assertThat(succeeds("bootRun installDist :core:fastfieldsCheck -Pfastfields.skip"))
        .contains("first alone", ":core:fastfieldsCheck SKIPPED");
    assertThat(build.resolve("app/build/install/app/bin/app"))
        .content()
        .doesNotContain("javaagent");
  }

  private static List<JsonObject> inputsOf(String report) throws IOException {
    return JsonReport.read(build.resolve(report)).json().getAsJsonArray("inputs").asList().stream()
        .map(JsonElement::getAsJsonObject)
        .toList();
  }

  private static String start(String distribution) throws Exception {
    ProcessBuilder script =
        new ProcessBuilder(ReleaseFolder.script(build.resolve(distribution + "/bin/app"), ".bat"));
    script.environment().put("JAVA_HOME", Jdk.JDK_25.home().toString());
    return Output.of(script).silently();
  }

  private static String succeeds(String arguments) throws Exception {
    Output output = gradle(arguments);
    assertThat(output.exit()).as("%s%s", output.out(), output.err()).isZero();
    return output.out();
  }

  private static Output gradle(String arguments) throws Exception {
    List<String> command = new ArrayList<>();
    command.add(ReleaseFolder.script(home.resolve("bin/gradle"), ".bat"));
    command.addAll(List.of(arguments.split(" ", -1)));
    command.addAll(
        List.of(
            "--gradle-user-home=" + USER_HOME,
            "--console=plain",
            "--configuration-cache",
            "--build-cache",
            "-Dorg.gradle.jvmargs=-Xmx768m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
            "-Dorg.gradle.daemon.idletimeout=60000",
            "-Dorg.gradle.java.installations.auto-download=false",
            "-Porg.gradle.java.installations.paths=" + Jdk.JDK_25.home(),
            "-PnewerJdk=" + Jdk.JDK_25.installed().feature(),
            "-Prelease=" + ReleaseFolder.repositoryUrl(),
            "-PfastfieldsVersion=" + ReleaseFolder.VERSION));
    ProcessBuilder gradle = new ProcessBuilder(command).directory(build.toFile());
    gradle.environment().put("JAVA_HOME", Jdk.JDK_17.home().toString());
    return Output.of(gradle);
  }
}
