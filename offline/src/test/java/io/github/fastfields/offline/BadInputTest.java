package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.github.fastfields.offline.files.FileProblem;
import io.github.fastfields.offline.files.Limits;
import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.model.Failure;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.zip.ZipEntry;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class BadInputTest extends Workspace {
  /** A sound input comes first, so that there would be partial output to leave behind. */
  private void assertRefused(Path input, String cause) throws IOException {
    Path sound = counterJar("sound.jar");
    assertThatIOException()
        .isThrownBy(() -> rewrite(sound, input))
        .withMessageStartingWith(input.toString())
        .withMessageContaining(cause)
        .withMessageNotContaining("\n");
    assertThatIOException().isThrownBy(() -> scan(input)).withMessageContaining(cause);
    assertThat(home.toFile().list()).isSubsetOf("sound.jar", input.getFileName().toString());
  }

  private Path file(byte[] bytes) throws IOException {
    return Files.write(home.resolve("bad.jar"), bytes);
  }

  /** Changes the size that the last entry declares. */
  private static byte[] declaring(int size, byte[] archive) {
    int header = new String(archive, ISO_8859_1).lastIndexOf("PK\1\2");
    ByteBuffer.wrap(archive).order(ByteOrder.LITTLE_ENDIAN).putInt(header + ZipEntry.CENLEN, size);
    return archive;
  }

  @Test
  void missing() throws IOException {
    assertRefused(home.resolve("missing.jar"), "no such file");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "P", "<html>This is an error page, not the download.</html>"})
  void notAnArchive(String text) throws IOException {
    assertRefused(file(text.getBytes(ISO_8859_1)), "not a zip archive");
  }

  @Test
  void truncatedAnywhereEvenAtTheEndOfAStoredJar() throws IOException {
    byte[] whole = new Zip().stored("in.jar", new Zip().add("r", "text").bytes()).bytes();
    for (int length = 4; length < whole.length; length++) {
      Path cut = file(Arrays.copyOf(whole, length));
      assertThatIOException().isThrownBy(() -> scan(cut)).withMessageContaining("cut short");
    }
    assertRefused(home.resolve("bad.jar"), "cut short");
  }

  @Test
  void truncatedInAFolder() throws IOException {
    Path folder = Files.createDirectory(home.resolve("lib"));
    Files.write(folder.resolve("cut.jar"), Arrays.copyOf(Zip.of(Programs.COUNTER).bytes(), 99));
    assertRefused(folder, "cut.jar: it is cut short");
  }

  @ParameterizedTest
  @ValueSource(strings = {"../LICENSE", "a/../../x\n", "..\\x", "/logo.txt", "C:\\x", "/", "a\\b"})
  void anEntryThatWouldEscapeIfUnpackedIsOnlyCopied(String name) throws Exception {
    Path jar = file(Zip.of(Programs.COUNTER).add(name, "").addAll("../", Programs.COUNTER).bytes());

    assertThat(rewrite(jar).report().sites()).hasSize(4);

    assertThat(Programs.runCounter(out.resolve("bad.jar"), runtime)).isEqualTo("count 42");
    assertThat(Zip.read(out.resolve("bad.jar"))).containsKey(name);
    assertThat(Programs.filesIn(home))
        .containsOnlyKeys(
            "bad.jar",
            "out/bad.jar",
            "out/" + Rewrite.ARGUMENTS,
            "out/" + OwnFiles.RUNTIME_JAR,
            "out/" + OwnFiles.RECORD);
  }

  @Test
  void aClassFileCannotNameAPlaceOutsideTheOutput() throws IOException {
    String text = new String(Programs.COUNTER.get("lib/Counter.class"), ISO_8859_1);
    Path file =
        Files.writeString(
            home.resolve("C.class"), text.replace("lib/Counter", "../xCounter"), ISO_8859_1);

    rewrite(file);

    assertThat(home.toFile().list()).containsOnly("C.class", "out");
    assertThat(out.resolve("C.class")).exists();
  }

  @Test
  void nestedTooDeep() throws IOException {
    byte[] jar = Zip.of(Programs.COUNTER).bytes();
    for (int depth = 0; depth < Limits.DEPTH; depth++) {
      jar = new Zip().add("in.jar", jar).bytes();
    }
    assertCounterIsRewritten(scan(file(jar)));
    assertRefused(file(new Zip().add("in.jar", jar).bytes()), "nested more than 8 deep");
  }

  @Test
  void aClassThatIsTooLarge() throws IOException {
    byte[] jar = declaring(Limits.CLASS_BYTES + 1, Zip.of(Programs.COUNTER).bytes());
    assertRefused(file(jar), "lib/Counter.class is larger than 32 MiB");
  }

  @Test
  void aNestedJarThatExpandsTooFar() throws IOException {
    byte[] jar = declaring(1000 * Limits.MIB, new Zip().add("in.jar", "").bytes());
    assertRefused(file(jar), "expand to more than 256 MiB");
  }

  @Test
  void nestedJarsThatTogetherExpandTooFar() throws IOException {
    byte[] inner = declaring(Integer.MAX_VALUE, new Zip().add("zeros", "").bytes());
    Zip outer = new Zip();
    for (int i = 0; i < 5; i++) {
      outer.add(i + ".jar", inner);
    }
    assertRefused(file(outer.bytes()), "expands to more than 8192 MiB");
  }

  @Test
  void anEntryThatIsLargerThanItDeclares() throws IOException {
    byte[] jar = declaring(10, new Zip().add("A.class", new byte[Limits.MIB]).bytes());
    assertRefused(file(jar), "A.class is damaged");
  }

  @Test
  void anUnreadableClassOrNestedJarIsCopiedAndReported() throws IOException {
    byte[] cut = Arrays.copyOf(Programs.COUNTER.get("lib/Counter.class"), 200);
    Path jar =
        Zip.of(Programs.COUNTER)
            .add("p/Cut.class", cut)
            .add("p/Empty.class", "")
            .add("p/._Fork.class", "metadata")
            .add("sample.jar", "text")
            .write(home.resolve("a.jar"));

    Report report = rewrite(jar).report();

    assertCounterIsRewritten(report);
    assertThat(report.failures())
        .extracting(Failure::className)
        .containsExactlyInAnyOrder("p.Cut", "p.Empty", "sample.jar");
    assertThat(Zip.read(out.resolve("a.jar"))).containsAllEntriesOf(withoutCounter(jar));
  }

  private static Map<String, byte[]> withoutCounter(Path jar) throws IOException {
    var entries = Zip.read(jar);
    entries.keySet().removeAll(Programs.COUNTER.keySet());
    return entries;
  }

  @Test
  void randomDamageIsRefusedInOneLineOrRewritten() throws IOException {
    byte[] whole =
        Zip.withManifest("Built-By: test")
            .addAll("", Programs.COUNTER)
            .stored("in.jar", new Zip().add("r", "text").bytes())
            .bytes();
    Random random = new Random(1);
    int refused = 0;
    for (int round = 0; round < 400; round++) {
      byte[] damaged = whole.clone();
      // The headers are at the end.
      damaged[whole.length - 1 - random.nextInt(400)] = (byte) random.nextInt();
      Path jar = file(damaged);
      try {
        OFFLINE.rewrite(List.of(jar), out);
      } catch (FileProblem problem) {
        assertThat(problem).hasMessageStartingWith(jar.toString()).hasMessageNotContaining("\n");
        refused++;
      }
    }
    assertThat(refused).isBetween(40, 360);
  }
}
