package io.github.fastfields.offline;

import static io.github.fastfields.offline.Programs.APP;
import static io.github.fastfields.offline.Programs.COUNTER;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rewritten classes get the runtime of today, where their loader sees it, with its flags. */
class RuntimeDeliveryTest extends Workspace {
  private static final String LINKER = RuntimeJar.LINKER + ".class";
  private static final String EXPORT = "--add-exports=java.base/jdk.internal.misc=";

  @Test
  void aNestedJarRunsInALoaderThatHidesTheClassPath() throws Exception {
    Path outer = new Zip().add("plugin.jar", Zip.of(COUNTER).bytes()).write(home.resolve("a.jar"));

    Rewrite rewrite = rewrite(outer);

    assertCounterIsRewritten(rewrite.report());
    byte[] plugin = Zip.read(out.resolve("a.jar")).get("plugin.jar");
    assertThat(Programs.runCounter(Files.write(home.resolve("plugin.jar"), plugin)))
        .isEqualTo("count 42");
    assertStable(rewrite);
  }

  @Test
  void aLibraryOfAWarSharesTheRuntimeBesideIt() throws IOException {
    Path war =
        new Zip().add("WEB-INF/lib/c.jar", Zip.of(COUNTER).bytes()).write(home.resolve("a.war"));

    assertCounterIsRewritten(rewrite(war).report());

    assertThat(Zip.read(Zip.read(out.resolve("a.war")).get("WEB-INF/lib/c.jar")))
        .doesNotContainKey(LINKER);
  }

  @Test
  void aJarThatIsNotExecutableCanTakeTheRuntimeIn() throws Exception {
    Rewrite rewrite =
        with(new Offline.Settings(false, false, false, true, List.of()))
            .rewrite(List.of(counterJar("c.jar")), out);

    assertCounterIsRewritten(rewrite.report());
    assertThat(Programs.runCounter(out.resolve("c.jar"))).isEqualTo("count 42");
  }

  @Test
  void anEarlierRuntimeIsReplacedWhereverItLies() throws IOException {
    String gone = "io/github/fastfields/runtime/link/Gone.class";
    Map<String, byte[]> earlier =
        Map.of(LINKER, RuntimeJar.classes().get(LINKER), gone, new byte[0]);
    Path executable =
        Zip.withManifest("Main-Class: app.App")
            .addAll("", COUNTER)
            .addAll("", earlier)
            .write(home.resolve("a.jar"));
    Path war =
        new Zip()
            .addAll("WEB-INF/classes/", COUNTER)
            .add("WEB-INF/lib/" + OwnFiles.RUNTIME_JAR, Zip.of(earlier).bytes())
            .write(home.resolve("a.war"));
    Zip.of(earlier).write(home.resolve("lib").resolve(OwnFiles.RUNTIME_JAR));

    rewrite(executable, war, home.resolve("lib"));

    assertThat(Zip.read(out.resolve("a.jar")))
        .containsAllEntriesOf(RuntimeJar.classes())
        .doesNotContainKey(gone);
    assertThat(Zip.read(out.resolve("a.war")))
        .containsEntry("WEB-INF/lib/" + OwnFiles.RUNTIME_JAR, RuntimeJar.bytes());
    assertThat(out.resolve("lib").resolve(OwnFiles.RUNTIME_JAR))
        .hasBinaryContent(RuntimeJar.bytes());
  }

  @ParameterizedTest
  @CsvSource({
    "fastfields-runtime.jar, true",
    "executable.jar, true",
    "a.war, true",
    "shaded.jar, false"
  })
  void theFirstRuntimeNeedsAFixUntilItIsReplaced(String name, boolean replaced) throws IOException {
    String marker = "io/github/fastfields/runtime/link/UsualArrays.class";
    Map<String, byte[]> first =
        Map.of(LINKER, RuntimeJar.classes().get(LINKER), marker, new byte[0]);
    Zip zip =
        switch (name) {
          case "executable.jar" ->
              Zip.withManifest("Main-Class: A").addAll("", COUNTER).addAll("", first);
          case "a.war" ->
              new Zip().add("WEB-INF/lib/" + OwnFiles.RUNTIME_JAR, Zip.of(first).bytes());
          case "shaded.jar" -> new Zip().add("my/link/UsualArrays.class", APP.get("app/App.class"));
          default -> Zip.of(first);
        };
    Path jar = zip.write(home.resolve(name));

    assertThat(Check.of(scan(jar), null).message()).contains("Check failed", "can lose data");
    assertThat(Check.of(rewrite(jar).report(), null).passed()).isEqualTo(replaced);
    assertThat(Check.of(scan(out.resolve(name)), null).passed()).isEqualTo(replaced);
  }

  @Test
  void theInternalApiIsExportedOnlyOnRequest() throws IOException {
    Path jar =
        Zip.withManifest("Main-Class: app.App", "Automatic-Module-Name: app")
            .addAll("", APP)
            .addAll("", COUNTER)
            .write(home.resolve("a.jar"));

    rewrite(jar);
    assertThat(out.resolve(Rewrite.ARGUMENTS)).isEmptyFile();
    assertThat(Zip.text(out.resolve("a.jar"), EntryNames.MANIFEST)).doesNotContain("Add-Exports");

    Rewrite rewrite = INTERNAL_API.rewrite(List.of(jar), out);
    assertThat(out.resolve(Rewrite.ARGUMENTS)).hasContent(EXPORT + "ALL-UNNAMED");
    assertThat(out.resolve("fastfields-modules.args")).hasContent(EXPORT + RuntimeJar.MODULE);
    assertThat(Zip.text(out.resolve("a.jar"), EntryNames.MANIFEST))
        .contains("Add-Exports: java.base/jdk.internal.misc");
    assertThat(rewrite.report().inputs().get(0).flags()).containsExactly(EXPORT + "ALL-UNNAMED");
  }

  @Test
  void outputThatNeverCallsTheRuntimeExportsNothing() throws IOException {
    Path jar = Zip.withManifest("Main-Class: app.App").addAll("", APP).write(home.resolve("a.jar"));

    INTERNAL_API.rewrite(List.of(jar), out);

    assertThat(out.resolve(Rewrite.ARGUMENTS)).isEmptyFile();
    assertThat(out.resolve("a.jar")).hasSameBinaryContentAs(jar);
  }

  @Test
  void aClassThatSearchesABuffersFieldsGetsItsPackageOpened() throws IOException {
    String source =
        """
        class Search {
          %s
          static long offsetOfCapacity() {
            java.nio.ByteBuffer buffer = java.nio.ByteBuffer.allocateDirect(77);
            for (Class<?> type = buffer.getClass(); ; type = type.getSuperclass()) {
              for (var field : type.getDeclaredFields()) {
                if (U.getInt(buffer, U.objectFieldOffset(field)) == 77) {
                  return U.objectFieldOffset(field);
                }
              }
            }
          }
        }
        """
            .formatted(Programs.GET_UNSAFE);

    rewrite(Zip.of(Programs.compile(source)).write(home.resolve("a.jar")));

    assertThat(out.resolve(Rewrite.ARGUMENTS))
        .content()
        .contains("--add-opens=java.base/java.nio=ALL-UNNAMED");
  }

  @Test
  void aLookUpOfARemovedMemberIsReportedAndPassesTheCheck() throws IOException {
    Map<String, byte[]> classes =
        Programs.compile(
            """
            class Probe {
              static int base() throws Exception {
                sun.misc.Unsafe.class.getMethod("getLong", long.class);
                return sun.misc.Unsafe.class.getField("ARRAY_BYTE_BASE_OFFSET").getInt(null);
              }
            }
            """,
            """
            class Unrelated {
              Object find() throws Exception { return String.class.getMethod("park"); }
            }
            """);

    Report report = scan(Zip.of(classes).write(home.resolve("a.jar")));

    assertThat(report.inputs().get(0).notices())
        .map(notice -> notice.className() + " " + notice.reason().code() + " " + notice.members())
        .containsExactly("Probe removed-member-by-name ARRAY_BYTE_BASE_OFFSET, getLong");
    assertThat(Check.of(report, null).passed()).isTrue();
  }
}
