package io.github.fastfields.it.reports;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Spark's own standalone cluster on loopback: a master, a worker, and two executor JVMs. */
@EnabledIfSystemProperty(
    named = "spark",
    matches = "true",
    disabledReason = "it fetches Spark and starts five JVMs; pass -Dspark")
@DisabledOnOs(OS.WINDOWS)
class SparkClusterIT {
  private static final List<String> SPARK =
      List.of(
          "org.apache.spark:spark-core_2.13:4.0.1",
          // Hadoop's older one would win, and the master could not log its port.
          "org.slf4j:slf4j-api:2.0.16",
          "org.apache.hadoop:hadoop-client-api:3.4.3",
          "org.apache.hadoop:hadoop-client-runtime:3.4.3");

  /** What Spark's launch scripts pass, and flags that make five JVMs start sooner. */
  private static final String[] FLAGS = {
    "--add-opens=java.base/java.nio=ALL-UNNAMED",
    "--add-opens=java.base/sun.nio.ch=ALL-UNNAMED",
    "--add-opens=java.base/java.lang.invoke=ALL-UNNAMED",
    "--add-opens=java.base/java.util=ALL-UNNAMED",
    "-XX:TieredStopAtLevel=1",
    "-XX:+UseSerialGC"
  };

  /** It waits for both executors, so that each gets tasks. */
  private static final String JOB =
      """
      import java.nio.file.*;
      import java.util.*;
      import org.apache.spark.*;
      import org.apache.spark.api.java.*;
      import scala.Tuple2;

      public class Job {
        public static void main(String[] args) throws Exception {
          SparkConf conf = new SparkConf().setMaster(args[0]).setAppName("sums")
              .set("spark.executor.extraJavaOptions", args[1])
              .set("spark.executor.extraClassPath", args[2])
              .set("spark.executor.cores", "1").set("spark.cores.max", "2")
              .set("spark.executor.memory", "512m")
              .set("spark.scheduler.minRegisteredResourcesRatio", "1")
              .set("spark.scheduler.maxRegisteredResourcesWaitingTime", "180s")
              .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
              .set("spark.driver.host", "127.0.0.1").set("spark.ui.enabled", "false");
          try (JavaSparkContext spark = new JavaSparkContext(conf)) {
            List<Integer> numbers = new ArrayList<>();
            for (int i = 0; i < 3000; i++) numbers.add(i);
            System.out.print(new TreeMap<>(spark.parallelize(numbers, 4)
                .mapToPair(i -> new Tuple2<>(i % 3, (long) i)).reduceByKey(Long::sum).collectAsMap()));
          }
        }
      }
      """;

  @TempDir Path home;
  private final List<Process> daemons = new ArrayList<>();

  @AfterEach
  void stopTheCluster() {
    for (Process daemon : daemons) {
      List<ProcessHandle> all =
          Stream.concat(Stream.of(daemon.toHandle()), daemon.descendants()).toList();
      all.forEach(ProcessHandle::destroyForcibly);
      all.forEach(process -> process.onExit().join());
    }
  }

  @Test
  void theJobsAnswerIsRightAndTheExecutorsReportsMerge() throws Exception {
    Artifacts.copyWithDependencies(SPARK, home.resolve("jars"));
    Files.createFile(home.resolve("RELEASE"));
    Path classes = compileJob();
    Path reports = home.resolve("reports");
    String agent =
        "-javaagent:"
            + Jvm.FASTFIELDS_JAR
            + "=interval=5s,report="
            + reports.resolve("{{APP_ID}}-{{EXECUTOR_ID}}.json");
    String executorFlags =
        String.join(" ", FLAGS) + " --sun-misc-unsafe-memory-access=deny " + agent;

    start("master", "org.apache.spark.deploy.master.Master", "--port", "0", "--webui-port", "0");
    String master = awaitMaster();
    start(
        "worker",
        "org.apache.spark.deploy.worker.Worker",
        "--cores",
        "2",
        "--memory",
        "1g",
        "--webui-port",
        "0",
        master);
    Output job = Output.of(spark("Job", master, executorFlags, classes.toString()));

    assertThat(job.out()).as(job.err()).isEqualTo("{0=1498500, 1=1499500, 2=1500500}");
    for (ProcessHandle executor : daemons.get(1).descendants().toList()) {
      executor.onExit().get(1, TimeUnit.MINUTES);
    }
    assertThat(reports)
        .isDirectoryContaining("glob:**/app-*-0.json")
        .isDirectoryContaining("glob:**/app-*-1.json");
    Path merged = home.resolve("merged.json");
    Output.of(
            Jvm.on(Jdk.JDK_25)
                .command(
                    "-jar",
                    Jvm.FASTFIELDS_JAR.toString(),
                    "merge",
                    "--report",
                    merged.toString(),
                    reports.toString()))
        .silently();
    JsonReport report = JsonReport.read(merged);
    assertThat(report.run().get("jvms").getAsInt()).isEqualTo(2);
    assertThat(report.run().get("unsafeMemoryAccess").getAsString()).isEqualTo("deny");
    assertThat(report.sites())
        .doesNotHaveDuplicates()
        .anyMatch(
            site ->
                site.get("class").equals("org.apache.spark.unsafe.Platform")
                    && "true".equals(site.get("reached")));
    assertThat(Stream.concat(report.lastResorts().stream(), report.netCalls().stream()))
        .anyMatch(use -> use.get("jvms").equals("2"));
  }

  private Path compileJob() throws IOException {
    Path classes = Files.createDirectory(home.resolve("classes"));
    Path source = Files.writeString(classes.resolve("Job.java"), JOB);
    try (Stream<Path> jars = Files.list(home.resolve("jars"))) {
      String classPath =
          jars.map(Path::toString)
              .filter(name -> name.endsWith(".jar"))
              .collect(Collectors.joining(File.pathSeparator));
      assertThat(
              ToolProvider.getSystemJavaCompiler()
                  .run(null, null, null, "-proc:none", "-cp", classPath, source.toString()))
          .isZero();
    }
    return classes;
  }

  private void start(String name, String... command) throws IOException {
    daemons.add(
        spark(command)
            .redirectErrorStream(true)
            .redirectOutput(home.resolve(name + ".log").toFile())
            .start());
  }

  /** The master chooses a free port, and logs it. */
  private String awaitMaster() throws Exception {
    Pattern address = Pattern.compile("master at (spark://127\\.0\\.0\\.1:\\d+)\\s");
    long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(2);
    while (true) {
      String log = Files.readString(home.resolve("master.log"));
      Matcher found = address.matcher(log);
      if (found.find()) {
        return found.group(1);
      }
      assertThat(daemons.get(0).isAlive() && System.nanoTime() - deadline < 0).as(log).isTrue();
      Thread.sleep(100);
    }
  }

  private ProcessBuilder spark(String... command) {
    String classPath = home.resolve("classes") + File.pathSeparator + home.resolve("jars") + "/*";
    ProcessBuilder builder =
        Jvm.on(Jdk.JDK_25)
            .allow()
            .flags(FLAGS)
            .flags("-Dspark.master.rest.enabled=false", "-cp", classPath)
            .command(command);
    builder
        .environment()
        .putAll(
            Map.of(
                "SPARK_HOME",
                home.toString(),
                "SPARK_SCALA_VERSION",
                "2.13",
                "SPARK_LOCAL_IP",
                "127.0.0.1",
                "SPARK_LOCAL_HOSTNAME",
                "127.0.0.1",
                "SPARK_LOCAL_DIRS",
                home.resolve("local").toString(),
                "JAVA_HOME",
                Jdk.JDK_25.home().toString()));
    return builder.directory(home.toFile());
  }
}
