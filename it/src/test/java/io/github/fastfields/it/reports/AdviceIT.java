package io.github.fastfields.it.reports;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import io.github.fastfields.report.model.LibraryAdvice;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Follows each way off Unsafe in the product's advice. The JDK warns at the first use of Unsafe, so
 * a program must draw that warning as it is, and none once the advice is taken.
 */
@Tag("long")
class AdviceIT {
  private static final String WARNING = "A terminally deprecated method in sun.misc.Unsafe";

  /** The version to start from, what it needs, and the body of a main method that uses it. */
  private record Trial(String version, List<String> needs, String code) {}

  private static final Map<String, Trial> TRIALS =
      Map.of(
          "com.esotericsoftware:kryo",
          new Trial(
              "5.6.2",
              List.of(
                  "com.esotericsoftware:minlog:1.3.1",
                  "com.esotericsoftware:reflectasm:1.11.9",
                  "org.objenesis:objenesis:3.4"),
              """
              var kryo = new com.esotericsoftware.kryo.Kryo();
              kryo.register(Main.class);
              kryo.writeObject(new com.esotericsoftware.kryo.io.Output(64), new Main());
              """),
          "com.github.ben-manes.caffeine:caffeine",
          new Trial(
              "2.9.3",
              List.of(),
              "com.github.benmanes.caffeine.cache.Caffeine.newBuilder().maximumSize(2).build().get(1, k -> k);"),
          "com.google.guava:guava",
          new Trial(
              "33.3.1-jre",
              List.of("com.google.guava:failureaccess:1.0.3"),
              """
              com.google.common.util.concurrent.SettableFuture.create().set(1);
              com.google.common.cache.CacheBuilder.newBuilder().recordStats().build().get(1, () -> 1);
              com.google.common.hash.Hashing.farmHashFingerprint64().hashBytes(new byte[64]);
              """),
          "com.google.inject:guice",
          new Trial(
              "5.1.0",
              List.of(
                  "com.google.guava:guava:33.5.0-jre",
                  "com.google.guava:failureaccess:1.0.3",
                  "javax.inject:javax.inject:1",
                  "aopalliance:aopalliance:1.0"),
              "com.google.inject.Guice.createInjector().getInstance(Main.class);"),
          "com.lmax:disruptor",
          new Trial(
              "3.4.4",
              List.of(),
              """
              var ring = com.lmax.disruptor.RingBuffer.createMultiProducer(Main::new, 8);
              ring.publish(ring.next());
              """),
          "io.netty:netty-common",
          new Trial(
              "4.1.115.Final",
              List.of("io.netty:netty-buffer:4.1.115.Final"),
              "io.netty.buffer.PooledByteBufAllocator.DEFAULT.directBuffer().writeLong(1).release();"),
          "net.bytebuddy:byte-buddy",
          new Trial(
              "1.17.5",
              List.of(),
              """
              net.bytebuddy.dynamic.loading.ClassInjector.UsingUnsafe.isAvailable();
              new net.bytebuddy.ByteBuddy().subclass(Main.class).make().load(Main.class.getClassLoader());
              """),
          "org.joml:joml",
          new Trial(
              "1.10.8",
              List.of(),
              "new org.joml.Matrix4f().get(java.nio.ByteBuffer.allocateDirect(64));"));

  @TempDir static Path jars;
  @TempDir Path folder;

  static List<LibraryAdvice> advice() throws IOException {
    try (InputStream in = LibraryAdvice.class.getResourceAsStream("advice.json")) {
      return Stream.of(
              new Gson()
                  .fromJson(
                      new String(in.readAllBytes(), StandardCharsets.UTF_8), LibraryAdvice[].class))
          .filter(advice -> advice.fromJdk() == 0)
          .toList();
    }
  }

  @BeforeAll
  static void fetchTheJars() throws Exception {
    Set<String> all = new TreeSet<>();
    for (LibraryAdvice advice : advice()) {
      assertThat(TRIALS).containsKey(advice.library());
      all.addAll(TRIALS.get(advice.library()).needs());
      all.addAll(List.of(before(advice), after(advice)));
    }
    Artifacts.copy(List.copyOf(all), jars);
  }

  private static String before(LibraryAdvice advice) {
    return advice.library() + ":" + TRIALS.get(advice.library()).version();
  }

  private static String after(LibraryAdvice advice) {
    return advice.upgrade() == null ? before(advice) : advice.library() + ":" + advice.upgrade();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("advice")
  void theReportGivesItAndItEndsTheUseOfUnsafe(LibraryAdvice advice) throws Exception {
    Trial trial = TRIALS.get(advice.library());
    Path source =
        Files.writeString(
            folder.resolve("Main.java"),
            "public class Main { private int value; public static void main(String[] a) throws Exception { "
                + trial.code()
                + " } }");
    assertThat(
            ToolProvider.getSystemJavaCompiler()
                .run(
                    null,
                    null,
                    null,
                    "-proc:none",
                    "-nowarn",
                    "-cp",
                    classPath(before(advice), trial),
                    source.toString()))
        .isZero();
    Path report = folder.resolve("r.txt");
    String[] flags = Stream.ofNullable(advice.flag()).toArray(String[]::new);

    Output asItIs = run(Jvm.on(Jdk.JDK_25), before(advice), trial);
    Output advised = run(Jvm.on(Jdk.JDK_25).flags(flags), after(advice), trial);
    run(Jvm.on(Jdk.JDK_25).agent("report=" + report), before(advice), trial);

    assertThat(asItIs.err()).contains(WARNING);
    assertThat(advised.err()).doesNotContain(WARNING);
    assertThat(report)
        .content()
        .contains(
            Objects.requireNonNullElse(advice.flag(), advice.upgrade()),
            "source: " + advice.source());
  }

  /** In the JDK's default mode: Netty drops Unsafe by itself if the flag asks for warnings. */
  private Output run(Jvm jvm, String library, Trial trial) throws Exception {
    Output output = Output.of(jvm.command("-cp", classPath(library, trial), "Main"));
    assertThat(output.exit()).as(output.err()).isZero();
    return output;
  }

  private String classPath(String library, Trial trial) {
    return Stream.concat(Stream.of(library), trial.needs().stream())
        .map(each -> Artifacts.jarOf(each, jars).toString())
        .collect(Collectors.joining(File.pathSeparator, folder + File.pathSeparator, ""));
  }
}
