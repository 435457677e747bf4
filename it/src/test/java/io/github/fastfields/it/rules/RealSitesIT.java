package io.github.fastfields.it.rules;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@Tag("long")
class RealSitesIT {
  @TempDir Path folder;

  private static Jvm withLibraries(Jdk jdk) {
    return Jvm.on(jdk)
        .allow()
        .flags("-Dakka.loglevel=WARNING")
        .libraries("reactor-core", "reactive-streams", "jctools-core", "guava", "failureaccess")
        .libraries("akka-actor", "config-", "scala-", "kryo");
  }

  @ParameterizedTest
  @EnumSource(Jdk.class)
  void librariesAreRewrittenAndPrintTheSame(Jdk jdk) throws Exception {
    Path file = folder.resolve("report.json");
    String before = withLibraries(jdk).run(LibrariesProgram.class).silently();
    String after =
        withLibraries(jdk)
            .agent("rules=all", "report=" + file)
            .run(LibrariesProgram.class)
            .silently();
    assertThat(after).isEqualTo(before).contains("reactor [1, 2, 3] true", "jctools false true");

    JsonReport report = JsonReport.read(file);
    assertThat(report.failures()).isEmpty();
    assertDirect(report, "constant-handle", "reactor.core.publisher.BaseSubscriber", 4);
    assertDirect(report, "constant-handle", "org.jctools.maps.ConcurrentAutoTable", 1);
    // Its constructor shares one updater. readObject cannot, since the agent sees no supertype.
    assertDirect(report, "constant-handle", "scala.collection.concurrent.TrieMap", 2);
    // A superclass's initialiser may run other code, so the constructor keeps making its own
    // updater.
    assertThat(report.outcomes("constant-handle", "akka.dispatch.Dispatcher"))
        .containsExactlyInAnyOrder("direct", "direct", "kept");
    assertDirect(report, "lock-elision", "com.esotericsoftware.kryo.KryoException", 1);
    assertDirect(report, "value-equals", "com.google.common.hash.SipHashFunction", 1);
  }

  /** Guava falls back on its updaters when Unsafe is refused, which the agent would prevent. */
  @Test
  void guavaRunsOnItsGuardedUpdaters() throws Exception {
    Path file = folder.resolve("report.json");
    Path guava = Jvm.jars("guava-3").get(0);
    Path out = folder.resolve("rewritten");
    ProcessBuilder rewrite =
        Jvm.on(Jdk.JDK_25)
            .fastfields(
                "rewrite",
                "--rules=constant-handle",
                "--out=" + out,
                "--report=" + file,
                guava.toString());
    assertThat(Output.of(rewrite).exit()).isZero();

    Output output =
        Jvm.on(Jdk.JDK_25)
            .deny()
            .classPath(out.resolve(guava.getFileName()))
            .libraries("failureaccess")
            .run(FutureProgram.class);

    assertThat(output.out()).isEqualTo("listener\ntrue false a\nSafeAtomicHelper\n");
    assertThat(
            JsonReport.read(file)
                .outcomes(
                    "constant-handle", "com.google.common.util.concurrent.AbstractFuture$Safe"))
        .hasSizeGreaterThanOrEqualTo(5)
        .containsOnly("direct");
  }

  private static void assertDirect(JsonReport report, String rule, String type, int count) {
    assertThat(report.outcomes(rule, type))
        .as("%s in %s", rule, type)
        .filteredOn("direct"::equals)
        .hasSize(count);
  }
}
