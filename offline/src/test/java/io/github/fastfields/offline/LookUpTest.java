package io.github.fastfields.offline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.offline.files.InputFile;
import io.github.fastfields.offline.files.PackageIndex;
import io.github.fastfields.offline.inspect.JdkClasses;
import io.github.fastfields.report.Check;
import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LookUpTest extends Workspace {
  private static final Map<String, byte[]> USER =
      Programs.only(
          "lib/User.class",
          Programs.compile(
              Programs.COUNTER_SOURCE,
              "package lib; class User { int get(Object o) { return Counter.U.getInt(o, Counter.COUNT); } }"));

  private static final Map<String, byte[]> NEST =
      Programs.compile(
          Programs.COUNTER_SOURCE
              .replace("static final long", "private static final long")
              .replace("U.getAndAddInt(counter, COUNT, 1);", "Adder.add(counter);")
              .replace(
                  "public static String run",
                  "static class Adder { static void add(Counter c) { U.getAndAddInt(c, COUNT, 1); } } public static String run"));

  private static String fieldOfUser(Report report) {
    return report.sites().stream()
        .filter(site -> site.className().equals("lib.User"))
        .findFirst()
        .orElseThrow()
        .decision()
        .field();
  }

  @Test
  void anOffsetIsTracedIntoOtherInputsNestedJarsAndTheClassPath() throws IOException {
    Path user = Zip.of(USER).write(home.resolve("user.jar"));
    Path counter = counterJar("counter.jar");
    Path war =
        new Zip()
            .addAll("WEB-INF/classes/", USER)
            .add("WEB-INF/lib/c.jar", Files.readAllBytes(counter))
            .write(home.resolve("a.war"));
    Report withClassPath =
        with(new Offline.Settings(false, false, false, false, List.of(counter)))
            .scan(List.of(user));

    assertThat(fieldOfUser(scan(user))).isNull();
    assertThat(List.of(scan(user, counter), scan(war), withClassPath))
        .extracting(LookUpTest::fieldOfUser)
        .containsOnly("lib.Counter.count");
    assertThat(withClassPath.sites()).hasSize(1);
  }

  @Test
  void aClassPathAnswersInOrderFromAnyNumberOfEntries() throws IOException {
    List<Path> entries = new ArrayList<>();
    entries.add(home.resolve("missing.jar"));
    entries.add(Files.writeString(home.resolve("a.pom"), "<project/>"));
    entries.add(Programs.writeTo(home.resolve("classes"), Map.of("p/C0.class", new byte[] {-1})));
    for (int i = 0; i < 40; i++) {
      entries.add(
          new Zip()
              .add("p/C" + i + ".class", new byte[] {(byte) i})
              .write(home.resolve(i + ".jar")));
    }

    try (PackageIndex classPath = new PackageIndex()) {
      classPath.addClassPath(entries);
      assertThat(classPath.find("p/C39", 0)).containsExactly(39);
      assertThat(classPath.find("p/C1", 0)).containsExactly(1);
      assertThat(classPath.find("p/C0", 0)).containsExactly(-1);
      assertThat(classPath.find("p/None", 0)).isNull();
    }
    assertThat(InputFile.classNameIn(JdkClasses.find("java/sql/Date"))).isEqualTo("java/sql/Date");
  }

  @ParameterizedTest
  @ValueSource(strings = {"class path", "other input", "not given", "class file"})
  void selfContainedOutputKeepsAnOffsetThatANestmateElsewhereReads(String where) throws Exception {
    Path host = Programs.writeTo(home.resolve("a"), Programs.only("lib/Counter.class", NEST));
    Path mate = Programs.writeTo(home.resolve("b"), Programs.only("lib/Counter$Adder.class", NEST));
    List<Path> inputs =
        switch (where) {
          case "other input" -> List.of(host, mate);
          case "class file" -> List.of(host.resolve("lib/Counter.class"));
          default -> List.of(host);
        };
    List<Path> classPath = where.equals("not given") ? List.of() : List.of(mate);

    Report report =
        with(new Offline.Settings(true, false, false, false, classPath))
            .rewrite(inputs, out)
            .report();

    assertThat(Programs.runCounter(out.resolve("a"), out, mate)).isEqualTo("count 42");
    assertThat(Check.of(report, null).passed()).isFalse();
  }

  @Test
  void theClassFilesOfANestThatAreGivenTogetherAreProvenTogether() throws Exception {
    Path classes = Programs.writeTo(home.resolve("classes"), NEST);

    Report report =
        CONTAINED.rewrite(NEST.keySet().stream().map(classes::resolve).toList(), out).report();

    assertThat(report.sites()).hasSize(2).noneMatch(site -> site.decision().after() == null);
    assertThat(Programs.runCounter(out)).isEqualTo("count 42");
  }

  @Test
  void versionsCountOnlyInAJarThatIsMarkedMultiRelease() throws IOException {
    Path jar =
        Zip.withManifest("Built-By: test")
            .addAll("META-INF/versions/17/", Programs.COUNTER)
            .write(home.resolve("plain.jar"));
    Path marked =
        Zip.withManifest("Multi-Release: TRUE")
            .addAll("META-INF/versions/17/", Programs.COUNTER)
            .write(home.resolve("marked.jar"));

    Report report = rewrite(jar, marked).report();

    assertCounterIsRewritten(report);
    assertThat(report.sites()).allMatch(site -> site.origin().equals(marked.toString()));
    assertThat(out.resolve("plain.jar")).hasSameBinaryContentAs(jar);
  }
}
