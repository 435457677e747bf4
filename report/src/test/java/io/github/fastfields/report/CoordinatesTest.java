package io.github.fastfields.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.model.Coordinates;
import io.github.fastfields.report.model.Input;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CoordinatesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "core-1.0.jar, core, org.x:core:1.0",
    "renamed.jar, core, org.x:core:1.0",
    "core-1.0-linux.JAR, queues core, org.x:core:1.0",
    "org.x.core_1.0.jar, queues core, org.x:core:1.0",
    "core-api-1.0.jar, core core-api, org.x:core-api:1.0",
    "core.jar, core-api core, org.x:core:1.0",
    "swallower-2.5.jar, core,",
    "core-wrapper-2.5.jar, core queues,",
    "everything.jar, core queues,"
  })
  void aJarGetsItsOwnCoordinatesAndNeverThoseOfWhatItShades(
      String name, String artifacts, String expected) throws IOException {
    Path jar = folder.resolve(name);
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
      for (String id : artifacts.split(" ", -1)) {
        zip.putNextEntry(new ZipEntry("META-INF/maven/org.x/" + id + "/pom.properties"));
        zip.write(("groupId=org.x\r\nartifactId=" + id + "\r\nversion=1.0\r\n").getBytes(UTF_8));
      }
    }

    assertThat(Input.of(jar.toString()).coordinates()).isEqualTo(expected);
  }

  @Test
  void whatIsNoJarHasNone() throws IOException {
    Path text = Files.writeString(folder.resolve("text.jar"), "not a zip");

    assertThat(List.of(text.toString(), folder.toString(), "jrt:/java.sql", "loader\0", ""))
        .allMatch(origin -> Input.of(origin).coordinates() == null);
  }

  @Test
  void aNestedJarHasTheChecksumOfItsUnpackedCopy() throws IOException {
    Path unpacked = Files.writeString(folder.resolve("a.jar"), "one jar");
    Path namesake = Files.writeString(folder.resolve("b.jar"), "not one");
    Path outer = folder.resolve("app.jar");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(outer))) {
      zip.putNextEntry(new ZipEntry("lib/a.jar"));
      Files.copy(unpacked, zip);
    }
    String checksum = Input.of(unpacked.toString()).withChecksum().checksum();

    assertThat(checksum)
        .isNotNull()
        .isNotEqualTo(Input.of(namesake.toString()).withChecksum().checksum());
    assertThat(
            List.of(
                outer + "!/lib/a.jar",
                "jar:file:" + outer + "!/lib/a.jar!/",
                "jar:nested:" + outer + "/!lib/a.jar!/"))
        .allSatisfy(
            origin -> assertThat(Input.of(origin).withChecksum().checksum()).isEqualTo(checksum));
    assertThat(Input.of(folder.toString()).withChecksum().checksum()).isNull();
  }

  @Test
  void brokenPropertiesAreIgnored() {
    List<byte[]> poms = List.of("a=\\uZZ".getBytes(UTF_8), "artifactId=a".getBytes(UTF_8));

    assertThat(Coordinates.of("a.jar", poms)).isNull();
  }
}
