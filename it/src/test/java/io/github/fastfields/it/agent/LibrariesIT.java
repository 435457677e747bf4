package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_25;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.Libraries;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Real libraries give what they give on Unsafe, and the report shows that every site was rewritten.
 */
class LibrariesIT {
  private static final Set<String> NEVER_REFUSED =
      Set.of(
          "addressSize",
          "allocateInstance",
          "arrayIndexScale",
          "getUnsafe",
          "pageSize",
          "park",
          "throwException",
          "unpark");

  @TempDir Path folder;

  private static Jvm jvm(Jdk jdk, String jars) {
    return Jvm.on(jdk).finalFields().libraries(jars.split(" ", -1));
  }

  @ParameterizedTest
  @CsvSource({
    "JcTools, jctools-core, org.jctools",
    "Disruptor, disruptor, com.lmax",
    "Guava, guava failureaccess, com.google.common",
    "Caffeine, caffeine, com.github.benmanes",
    "Akka, akka-actor config scala-library scala-java8, akka",
    "Scala, scala3-library scala-library, scala.runtime",
    "Protobuf, protobuf-java, com.google.protobuf",
    "Kryo, kryo reflectasm objenesis minlog, com.esotericsoftware",
    "Lz4, lz4-java, net.jpountz"
  })
  void needsNoLastResort(String use, String jars, String prefix) throws Exception {
    Path file = folder.resolve("report.json");
    Path dump = folder.resolve("dump");
    String expected = jvm(JDK_25, jars).allow().run(Libraries.class, use).silently();

    Jvm oneFlag = jvm(JDK_25, jars).nativeAccess().agent("report=" + file, "dump=" + dump);
    assertThat(oneFlag.run(Libraries.class, use).silently()).isEqualTo(expected);
    JsonReport report = JsonReport.read(file);
    assertThat(report.outcomes("unsafe", prefix)).isNotEmpty().doesNotContain("kept");
    assertThat(report.lastResorts()).isEmpty();
    assertThat(report.netCalls()).isEmpty();
    assertThat(report.failures()).isEmpty();
    assertThat(unsafeCallsIn(dump)).isSubsetOf(NEVER_REFUSED);

    Jvm strict = jvm(JDK_25, jars).nativeAccess().deny().agent("strict=true");
    assertThat(strict.run(Libraries.class, use).silently()).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "JDK_17, JcTools, jctools-core, org.jctools.queues.Mp",
    "JDK_25, JcTools, jctools-core, org.jctools.queues.Mp",
    "JDK_25, Disruptor, disruptor, com.lmax.disruptor.Sequence"
  })
  void theDefaultModeRewritesOrderedAccessesOfFields(
      Jdk jdk, String use, String jar, String classes) throws Exception {
    Path file = folder.resolve("report.json");
    String expected = jvm(jdk, jar).allow().run(Libraries.class, use).silently();
    Jvm jvm = jvm(jdk, jar).deny().agent("link=false", "report=" + file);

    assertThat(jvm.run(Libraries.class, use).silently()).isEqualTo(expected);
    assertThat(JsonReport.read(file).sites())
        .filteredOn(
            site ->
                site.get("class").startsWith(classes)
                    && site.get("operation").matches("(putOrdered|compareAndSwap)Long"))
        .extracting(site -> site.get("outcome"))
        .containsOnly("direct");
  }

  @Test
  void nettyKeepsUnsafeUnderDenyAndOnlyFreeingIsALastResort() throws Exception {
    Path file = folder.resolve("report.json");
    String expected = jvm(JDK_25, "netty").allow().run(Libraries.class, "Netty").out();
    Jvm jvm = jvm(JDK_25, "netty").deny().nativeAccess().agent("report=" + file);
    assertThat(jvm.run(Libraries.class, "Netty").silently()).isEqualTo(expected).contains("true");
    JsonReport report = JsonReport.read(file);
    assertThat(report.outcomes("unsafe", "io.netty")).containsOnly("direct", "linked");
    assertThat(report.lastResorts())
        .extracting(use -> use.get("cause"))
        .containsOnly("invoke-cleaner");
    assertThat(report.netCalls())
        .extracting(call -> call.get("operation"))
        .isSubsetOf("invokeCleaner");
  }

  @Test
  void withoutNativeAccessNettyIsSilentAndTheReportNamesTheFlag() throws Exception {
    Path file = folder.resolve("report.json");
    Jvm jvm = jvm(JDK_25, "netty").agent("report=" + file);
    assertThat(jvm.run(Libraries.class, "Netty").silently()).contains("true");
    assertThat(JsonReport.read(file).lastResorts())
        .filteredOn(use -> !use.get("cause").equals("invoke-cleaner"))
        .isNotEmpty()
        .allSatisfy(
            use -> assertThat(use.get("remedy")).contains("--enable-native-access=ALL-UNNAMED"));
  }

  private static List<String> unsafeCallsIn(Path dump) throws IOException {
    List<Path> files;
    try (Stream<Path> all = Files.walk(dump)) {
      files = all.filter(file -> file.toString().endsWith(".class")).toList();
    }
    assertThat(files).isNotEmpty();
    List<String> calls = new ArrayList<>();
    for (Path file : files) {
      ClassNode node = new ClassNode();
      new ClassReader(Files.readAllBytes(file)).accept(node, 0);
      // Those run only where the stack or the heap is too full to link a site.
      node.methods.removeIf(method -> method.name.startsWith("retry$"));
      for (var method : node.methods) {
        for (var instruction : method.instructions) {
          if (instruction instanceof MethodInsnNode call && call.owner.equals("sun/misc/Unsafe")) {
            calls.add(call.name);
          }
        }
      }
    }
    return calls;
  }
}
