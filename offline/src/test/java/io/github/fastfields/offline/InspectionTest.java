package io.github.fastfields.offline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.offline.inspect.IndirectUse;
import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Input.Notice;
import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InspectionTest extends Workspace {
  private static final String NATIVE = "--enable-native-access=ALL-UNNAMED";

  private static Map<String, byte[]> classWith(String body) {
    return Programs.compile(
        "class A { %s static Object run(Object o, long at) throws Throwable { %s; return o; } }"
            .formatted(Programs.GET_UNSAFE, body));
  }

  private Path jarWith(String body) throws IOException {
    return Zip.of(classWith(body)).write(home.resolve("a.jar"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          U.getInt(o, at)                                                          |
          U.getInt(at)                                                             | native
          U.copyMemory(o, at, o, at, 1)                                            | native
          U.objectFieldOffset(java.nio.Buffer.class.getDeclaredField("address"))   | java.nio
          U.objectFieldOffset(String.class.getDeclaredField("value"))              | java.lang
          U.objectFieldOffset(Class.forName("java.io.File").getDeclaredField("path")) | java.io
          U.staticFieldOffset(Integer.class.getDeclaredField("MAX_VALUE"))         |
          U.objectFieldOffset(A.class.getDeclaredField("value"))                   |
          o = String.class.getDeclaredField("value")                               | java.lang
          U.getInt(o, at); Class.forName("jdk.internal.misc.VM").getField("initLevel") |
          """)
  void flagsAreAskedForWhereTheyAreNeeded(String body, String needed) throws IOException {
    String opens = "--add-opens=java.base/" + needed + "=ALL-UNNAMED";
    String[] flags =
        switch (String.valueOf(needed)) {
          case "null" -> new String[0];
          case "native" -> new String[] {NATIVE};
          case "java.nio" -> new String[] {opens, NATIVE};
          default -> new String[] {opens};
        };

    Rewrite rewrite = rewrite(jarWith(body), counterJar("other.jar"));

    assertThat(rewrite.report().inputs().get(0).flags()).containsExactly(flags);
    assertThat(Files.readAllLines(out.resolve(Rewrite.ARGUMENTS))).containsExactly(flags);
    assertStable(rewrite);
  }

  @Test
  void aJarThatGetsItsOffsetsFromAnotherAsksForThePackageToo() throws IOException {
    Map<String, byte[]> user =
        Programs.compile(
            """
            abstract class User {
              abstract long offsetOf(Class<?> type, String field);
              long probe() { return offsetOf(Thread.class, "threadLocalRandomProbe"); }
            }
            """);
    Path jar = Zip.of(user).write(home.resolve("user.jar"));

    assertThat(scan(jar).inputs().get(0).flags()).isEmpty();
    assertThat(scan(jar, counterJar("other.jar")).inputs().get(0).flags())
        .containsExactly("--add-opens=java.base/java.lang=ALL-UNNAMED");
  }

  @Test
  void anExecutableJarHasItsFlagsInItsManifest() throws IOException {
    Path jar =
        Zip.withManifest("Main-Class: A", "Add-Opens: java.base/java.util")
            .addAll(
                "",
                classWith(
                    "U.getLong(o, U.objectFieldOffset(java.nio.Buffer.class.getDeclaredField(\"address\")))"))
            .write(home.resolve("a.jar"));

    rewrite(jar);

    assertThat(Zip.text(out.resolve("a.jar"), EntryNames.MANIFEST).lines())
        .contains(
            "Add-Opens: java.base/java.util java.base/java.nio",
            "Enable-Native-Access: ALL-UNNAMED");
  }

  @Test
  void eachOpenedPackageIsNamedWithTheJarThatNeedsIt() throws IOException {
    Path jar = jarWith("U.objectFieldOffset(String.class.getDeclaredField(\"value\"))");

    assertThat(rewrite(jar, counterJar("other.jar")).notes())
        .contains("The output opens java.base/java.lang to the class path, for a.jar.");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          U.putObject(o, at, o)          | true
          U.putInt((int[]) o, at, 1)     | false
          U.putInt(at, 1)                | false
          U.getInt(o, at)                | false
          """)
  void outputThatMayWriteFinalFieldsSaysWhatJdk26Needs(String body, boolean writes)
      throws IOException {
    Path executable =
        Zip.withManifest("Main-Class: A").addAll("", classWith(body)).write(home.resolve("x.jar"));

    rewrite(executable);
    List<String> notes = rewrite(jarWith(body)).notes();

    assertThat(
            Zip.text(out.resolve("x.jar"), EntryNames.MANIFEST)
                .contains("Enable-Final-Field-Mutation: ALL-UNNAMED"))
        .isEqualTo(writes);
    assertThat(notes.toString().contains("--enable-final-field-mutation=ALL-UNNAMED"))
        .isEqualTo(writes);
    assertThat(out.resolve(Rewrite.ARGUMENTS)).content().doesNotContain("final");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          U.putInt(o, 1L, 7)                          | false
          long header = 8; U.putLong(o, header, 7)    | false
          U.compareAndSwapInt(o, 12, 0, 1)            | false
          U.putInt((byte[]) o, 8L, 7)                 | false
          U.putInt((byte[]) o, 16L, 7)                | true
          U.putInt(null, 4096L, 7)                    | true
          U.putLong(o, at, 8L)                        | true
          U.getInt(o, 8L)                             | true
          """)
  void aWriteAtALiteralOffsetFailsTheCheck(String body, boolean passes) throws IOException {
    Path jar = jarWith(body);

    assertThat(Check.of(rewrite(jar).report(), null).passed()).isEqualTo(passes);
    assertThat(Check.of(scan(out.resolve("a.jar")), null).passed()).isEqualTo(passes);
    assertThat(Check.of(INTERNAL_API.scan(List.of(jar)), null).passed()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          o = internal.getMethod("objectFieldOffset")                                     |
          o = internal.getMethod("getUnsafe").invoke(null).getClass().getMethod("getInt") |
          o = java.lang.invoke.MethodHandles.lookup().findVirtual(internal, "putLong", null) |
          o = U.getClass().getMethod("objectFieldOffset")                                 | objectFieldOffset
          o = (at > 0 ? internal : U.getClass()).getMethod("getInt")                      | getInt
          o = internal.getMethod("getInt"); o = U.getClass().getMethod("putInt")          | putInt
          """)
  void aLookUpInTheInternalUnsafeIsNotRefused(String body, String refused) throws IOException {
    Path jar = jarWith("Class<?> internal = Class.forName(\"jdk.internal.misc.Unsafe\"); " + body);

    assertThat(scan(jar).inputs().get(0).notices())
        .map(notice -> notice.reason().code() + " " + notice.members())
        .isEqualTo(refused == null ? List.of() : List.of("unsafe-by-reflection " + refused));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          U.getClass().getMethod("freeMemory", long.class).invoke(U, at)     | unsafe-by-reflection
          o = java.lang.invoke.MethodHandles.lookup().bind(U, "getInt", null) | unsafe-by-reflection
          for (var n : new String[] {"getInt"}) o = U.getClass().getMethod(n) | unsafe-by-reflection
          o = java.util.List.of("sun/misc/Unsafe", "putLong")                | unsafe-in-generated-class
          U.getClass().getMethod("freeMemory", long.class)                   | removed-member-by-name
          o = U.getClass().getMethod("getAndAddLong") != null                | removed-member-by-name
          o = U.getClass().getMethod("allocateInstance", Class.class)        |
          U.getClass().getMethod("getInt"); o = U.getClass().getMethod("park") | removed-member-by-name
          o = "sun/misc/Unsafe"                                              |
          o = System.getProperty("sun.misc.unsafe.memory.access")            | reads-unsafe-flag
          """)
  void whatCannotBeReachedIsANoticeAndAProbeFailsOnlyAfterTheRemoval(String body, String code)
      throws IOException {
    Report report = scan(jarWith(body));

    assertThat(report.sites()).isEmpty();
    assertThat(report.inputs().get(0).notices())
        .extracting(notice -> notice.reason().code())
        .containsExactly(code == null ? new String[0] : new String[] {code});
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Object u;            | find("compareAndSwapInt") | true
          Object u;            | find("getInt")            | false
          sun.misc.Unsafe u;   | null                      | true
          Object u;            | null                      | false
          """)
  void aLookUpThroughGetClassWithAPassedNameIsFound(String field, String use, boolean found)
      throws IOException {
    String source =
        "class A { "
            + field
            + " Object use() throws Exception { return "
            + use
            + "; } Object find(String name) throws Exception {"
            + " return java.lang.invoke.MethodHandles.publicLookup().findVirtual(u.getClass(), name, null); } }";
    Path jar = Zip.of(Programs.compile(source)).write(home.resolve("a.jar"));

    assertThat(scan(jar).inputs().get(0).notices())
        .extracting(notice -> notice.reason().code())
        .isEqualTo(found ? List.of("unsafe-by-reflection") : List.of());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          U.objectFieldOffset(null); Class.forName("jdk.vm.ci.meta.JavaKind")  | true
          U.objectFieldOffset(null); Class.forName("jdk.internal.misc.Unsafe") | true
          U.objectFieldOffset(null)                                            | false
          U.getInt(at); Class.forName("jdk.internal.misc.Unsafe")              | false
          """)
  void offsetsMayLeaveAJarThatNamesAnotherUserOfThem(String body, boolean flagged)
      throws IOException {
    Report report = scan(jarWith(body));

    assertThat(report.inputs().get(0).notices())
        .map(notice -> notice.className() + " " + notice.reason().code())
        .isEqualTo(flagged ? List.of("A offsets-may-leave") : List.of());
    assertThat(Check.of(report, null).passed()).isEqualTo(!flagged);
  }

  @Test
  void theOtherDeprecatedMembersThatRewritingLeavesAreListed() throws IOException {
    Path jar =
        jarWith(
            "U.park(false, sun.misc.Unsafe.ARRAY_INT_BASE_OFFSET); U.pageSize(); U.loadFence()");

    Report selfContained = CONTAINED.scan(List.of(jar));

    assertThat(selfContained.inputs().get(0).notices())
        .containsExactly(new Notice("A", Notice.DEPRECATED_MEMBER, "ARRAY_INT_BASE_OFFSET"));
    assertThat(scan(jar).inputs().get(0).notices()).isEmpty();
    assertThat(scan(jar).sites())
        .extracting(site -> site.decision().operation())
        .containsExactlyInAnyOrder("ARRAY_INT_BASE_OFFSET", "park", "loadFence");
  }

  @Test
  void aCleanerByReflectionIsToldOfItsPermit() throws IOException {
    Path jar = jarWith("o = U.getClass().getMethod(\"invokeCleaner\", java.nio.ByteBuffer.class)");

    assertThat(scan(jar).inputs().get(0).notices())
        .singleElement()
        .satisfies(notice -> assertThat(notice.reason().code()).isEqualTo("unsafe-by-reflection"))
        .satisfies(
            notice -> assertThat(notice.reason().remedy()).endsWith("permit=invoke-cleaner"));
  }

  @Test
  void aClassUnderAnotherNameIsANoticeAndIsCopied() throws IOException {
    Path jar =
        new Zip()
            .add("hidden/Counter.bin", Programs.COUNTER.get("lib/Counter.class"))
            .add("hidden/App.bin", Programs.APP.get("app/App.class"))
            .add("fat.dylib", HexFormat.of().parseHex("cafebabe0000000201000007"))
            .write(home.resolve("a.jar"));

    Report report = rewrite(jar).report();

    assertThat(report.inputs())
        .flatExtracting(Input::notices)
        .containsExactly(new Notice("lib.Counter", IndirectUse.AS_RESOURCE));
    assertThat(report.failures()).isEmpty();
    assertThat(out.resolve("a.jar")).hasSameBinaryContentAs(jar);
  }
}
