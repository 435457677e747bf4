package io.github.fastfields.offline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.offline.files.ClassPath;
import io.github.fastfields.offline.files.InputFile;
import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class LookUpTest extends Workspace {
  private static final Map<String, byte[]> USER =
      Programs.only(
          "lib/User.class",
          Programs.compile(
              Programs.COUNTER_SOURCE,
              "package lib; class User { int get(Object o) { return Counter.U.getInt(o, Counter.COUNT); } }"));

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
    Report withClassPath = OFFLINE.withClassPath(List.of(counter)).scan(List.of(user));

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

    try (ClassPath classPath = ClassPath.open(entries)) {
      assertThat(classPath.find("p/C39")).containsExactly(39);
      assertThat(classPath.find("p/C1")).containsExactly(1);
      assertThat(classPath.find("p/C0")).containsExactly(-1);
      assertThat(classPath.find("p/None")).isNull();
      assertThat(InputFile.classNameIn(classPath.find("java/sql/Date"))).isEqualTo("java/sql/Date");
    }
  }
}
