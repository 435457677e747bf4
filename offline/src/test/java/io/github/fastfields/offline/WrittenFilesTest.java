package io.github.fastfields.offline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Only what fastfields wrote, and nobody has changed since, is replaced or deleted. */
class WrittenFilesTest extends Workspace {
  private Path jar;
  private Path lib;

  @BeforeEach
  void makeInputs() throws IOException {
    jar = counterJar("in/app.jar");
    lib = counterJar("in/lib/c.jar").getParent();
  }

  private void assertRefused(String name, String cause) throws IOException {
    Map<String, byte[]> before = Programs.filesIn(out);
    assertThatThrownBy(() -> rewrite(jar, lib))
        .isInstanceOf(UsageException.class)
        .hasMessageStartingWith(out.resolve(name) + " would be replaced")
        .hasMessageContaining(cause);
    assertThat(Programs.filesIn(out)).containsExactlyEntriesOf(before);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "app.jar",
        "app.jar/x",
        "lib",
        "lib/mine.jar",
        "lib/deep/.hidden",
        OwnFiles.RUNTIME_JAR
      })
  void aFileOfTheUsersStaysThoughTheFolderHasOtherOutput(String name) throws IOException {
    rewrite(Zip.of(Programs.APP).write(home.resolve("other.jar")));
    Programs.writeTo(out, Map.of(name, new byte[1]));

    assertRefused(name, "no record");
  }

  @ParameterizedTest
  @ValueSource(strings = {"app.jar", "lib/c.jar", Rewrite.ARGUMENTS, OwnFiles.RUNTIME_JAR})
  void outputThatWasEditedStaysUntilItIsDeleted(String name) throws IOException {
    rewrite(jar, lib);
    Files.writeString(out.resolve(name), "edited");

    assertRefused(name, "has changed");

    Files.delete(out.resolve(name));
    assertThat(rewrite(jar, lib).report().sites()).hasSize(4);
  }

  @Test
  void anEmptyFolderThatWasAddedToTheOutputStays() throws IOException {
    rewrite(jar, lib);
    Files.createDirectory(out.resolve("lib/logs"));

    assertRefused("lib/logs", "no record");
  }

  @Test
  void outputOfAReleaseThatKeptNoRecordStays() throws IOException {
    rewrite(jar, lib);
    Files.delete(out.resolve(OwnFiles.RECORD));

    assertRefused("app.jar", "no record");
  }

  @Test
  void theRecordOutlastsRunsWithOtherInputsAndAMove() throws IOException {
    Programs.writeTo(lib, Map.of("50% a+b.txt", new byte[1]));
    rewrite(lib);
    rewrite(jar);
    out = Files.move(out, home.resolve("moved"));
    Files.delete(lib.resolve("50% a+b.txt"));

    rewrite(jar, lib);

    assertThat(out.resolve("lib").toFile().list()).containsOnly("c.jar", OwnFiles.RUNTIME_JAR);
    assertThat(out.resolve(OwnFiles.RECORD)).content().doesNotContain("txt");
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @ValueSource(strings = {"app.jar", "lib", "lib/c.jar"})
  void aLinkStaysEvenIfItLeadsToWhatWasWrittenOrNowhere(String name) throws IOException {
    rewrite(jar, lib);
    Path target = Files.move(out.resolve(name), home.resolve("elsewhere"));
    Files.createSymbolicLink(out.resolve(name), target);

    assertRefused(name, "move or delete it");
    Files.move(target, home.resolve("gone"));
    assertRefused(name, "move or delete it");

    assertThat(out.resolve(name)).isSymbolicLink();
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @ValueSource(strings = {"app.jar", "lib", "lib/c.jar", Rewrite.ARGUMENTS})
  void whatIsReplacedKeepsItsMode(String name) throws IOException {
    rewrite(jar, lib);
    Files.setPosixFilePermissions(out.resolve(name), PosixFilePermissions.fromString("rwx------"));

    rewrite(jar, lib);

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(out.resolve(name))))
        .isEqualTo("rwx------");
  }

  @ParameterizedTest
  @DisabledOnOs(OS.WINDOWS)
  @CsvSource({
    "lib, rwx------, rwx------",
    "lib, r-xr-x---, rwxr-x---",
    "lib/Counter.class, rw-------, rw-------",
    "start.sh, rwx------, rwx------"
  })
  void anInputsModeReachesANewOutputAndAnOldOne(String name, String mode, String expected)
      throws IOException {
    Path classes = Programs.writeTo(home.resolve("classes"), Programs.COUNTER);
    Files.writeString(classes.resolve("start.sh"), "java");
    rewrite(classes);
    Files.setPosixFilePermissions(classes.resolve(name), PosixFilePermissions.fromString(mode));

    for (Path folder : List.of(out, home.resolve("new"))) {
      OFFLINE.rewrite(List.of(classes), folder);
      assertThat(Files.getPosixFilePermissions(folder.resolve("classes/" + name)))
          .isEqualTo(PosixFilePermissions.fromString(expected));
    }
  }

  @Test
  void singleFilesAreWrittenAndDeletedOnTheSameTerms() throws IOException {
    WrittenFiles one = new WrittenFiles(out);
    WrittenFiles other = new WrittenFiles(out);

    assertThat(one.write("p/A.class", new byte[1])).isTrue();
    assertThat(other.write("p/A.class", new byte[2])).isTrue();
    Files.write(out.resolve("p/B.class"), new byte[3]);

    assertThat(one.write("p/B.class", new byte[1])).isFalse();
    assertThat(other.delete("p/B.class")).isFalse();
    assertThat(other.delete("p/A.class")).isTrue();
    assertThat(Programs.filesIn(out.resolve("p")))
        .containsExactlyEntriesOf(Map.of("B.class", new byte[3]));
  }
}
