package io.github.fastfields.offline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.offline.files.EntryNames;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.spi.Companion;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class ArchiveFidelityTest extends Workspace {
  private static final String COUNTER = "lib/Counter.class";
  private static final byte[] SCRIPT =
      "#!/bin/sh\nexec java -jar \"$0\" # PK\3\4\n".getBytes(UTF_8);

  @Test
  void entriesKeepTheirOrderTimesAndDetails() throws Exception {
    Path jar =
        new Zip()
            .add("z/", "")
            .add("z/é.txt", new byte[100], entry -> entry.setComment("a comment"))
            .add(
                COUNTER,
                Programs.COUNTER.get(COUNTER),
                entry -> entry.setTimeLocal(LocalDateTime.of(2001, 2, 3, 4, 5, 6)))
            .add("b", new byte[1], entry -> entry.setLastModifiedTime(FileTime.fromMillis(7000)))
            .stored("a", new byte[50])
            .comment("of the archive")
            .write(home.resolve("lib.jar"));
    byte[] before = Files.readAllBytes(jar);

    Rewrite rewrite = rewrite(jar);

    Path result = out.resolve("lib.jar");
    assertCounterIsRewritten(rewrite.report());
    assertThat(Programs.runCounter(result, runtime)).isEqualTo("count 42");
    assertThat(details(result))
        .startsWith(details(jar).toArray(String[]::new))
        .filteredOn(entry -> !entry.contains(Companion.MARKER))
        .hasSameSizeAs(details(jar));
    assertThat(Zip.read(Files.readAllBytes(result))).containsExactlyEntriesOf(Zip.read(result));
    assertThat(jar).hasBinaryContent(before);
    assertStable(rewrite);
  }

  private static List<String> details(Path jar) throws IOException {
    try (ZipFile zip = new ZipFile(jar.toFile())) {
      List<String> details = new ArrayList<>(List.of(zip.getComment()));
      for (ZipEntry entry : zip.stream().toList()) {
        details.add(
            "%s %s %d %s %s"
                .formatted(
                    entry.getName(),
                    entry.getLastModifiedTime(),
                    entry.getMethod(),
                    entry.getComment(),
                    Arrays.toString(entry.getExtra())));
      }
      return details;
    }
  }

  @Test
  void anUnchangedJarIsCopiedByteForByte() throws IOException {
    Path jar =
        Zip.withManifest("Main-Class: app.App")
            .addAll("", Programs.APP)
            .write(home.resolve("a.jar"));

    rewrite(jar);

    assertThat(out.resolve("a.jar")).hasSameBinaryContentAs(jar);
    assertThat(runtime).doesNotExist();
    assertThat(out.resolve(Rewrite.ARGUMENTS)).isEmptyFile();
  }

  @Test
  void aLaunchScriptSurvivesAndStaysExecutable() throws Exception {
    Path jar = Files.write(home.resolve("tool"), SCRIPT);
    Files.write(jar, Zip.of(Programs.COUNTER).bytes(), StandardOpenOption.APPEND);
    assertThat(jar.toFile().setExecutable(true)).isTrue();

    Rewrite rewrite = rewrite(jar);

    assertCounterIsRewritten(rewrite.report());
    assertThat(Files.readAllBytes(out.resolve("tool"))).startsWith(SCRIPT);
    assertThat(out.resolve("tool")).isExecutable();
    assertThat(Programs.runCounter(out.resolve("tool"), runtime)).isEqualTo("count 42");
    assertStable(rewrite);
  }

  @Test
  void zip64SurvivesBehindAScript() throws Exception {
    Zip many = Zip.of(Programs.COUNTER);
    for (int i = 0; i < 0x10000; i++) {
      many.stored("r/" + i, new byte[0]);
    }
    Path jar = Files.write(home.resolve("many.jar"), SCRIPT);
    Files.write(jar, many.bytes(), StandardOpenOption.APPEND);

    assertCounterIsRewritten(rewrite(jar).report());

    assertThat(
            Zip.read(out.resolve("many.jar")).keySet().stream()
                .filter(name -> !name.contains(Companion.MARKER))
                .count())
        .isEqualTo(0x10000 + 1);
    assertThat(Programs.runCounter(out.resolve("many.jar"), runtime)).isEqualTo("count 42");
    assertThat(scan(out.resolve("many.jar")).sites()).isEmpty();
  }

  @Test
  void aZip64EndRecordMayBeLongerThanTheUsualOne() throws Exception {
    byte[] plain = Zip.of(Programs.COUNTER).bytes();
    int end = plain.length - ZipEntry.ENDHDR;
    ByteBuffer narrow = ByteBuffer.wrap(plain).order(ByteOrder.LITTLE_ENDIAN);
    int extension = 10;
    ByteBuffer wide =
        ByteBuffer.allocate(plain.length + 76 + extension).order(ByteOrder.LITTLE_ENDIAN);
    wide.put(plain, 0, end)
        .putInt(0x06064b50)
        .putLong(44 + extension)
        .putInt(45 << 16 | 45)
        .putLong(0);
    wide.putLong(1)
        .putLong(1)
        .putLong(narrow.getInt(end + ZipEntry.ENDSIZ))
        .putLong(narrow.getInt(end + ZipEntry.ENDOFF));
    wide.put(new byte[extension])
        .putInt(0x07064b50)
        .putInt(0)
        .putLong(end)
        .putInt(1)
        .put(plain, end, ZipEntry.ENDHDR);
    Path jar = Files.write(home.resolve("wide.jar"), wide.array());
    assertThat(Programs.runCounter(jar)).isEqualTo("count 42");

    assertCounterIsRewritten(rewrite(jar).report());

    assertThat(Programs.runCounter(out.resolve("wide.jar"), runtime)).isEqualTo("count 42");
  }

  @Test
  void ofTwoEntriesWithOneNameTheOneThatLoadsIsRewritten() throws Exception {
    byte[] twice = new Zip().add("lib/Xounter.class", "junk").addAll("", Programs.COUNTER).bytes();
    String renamed = new String(twice, ISO_8859_1).replace("Xounter", "Counter");
    Path jar = Files.writeString(home.resolve("twice.jar"), renamed, ISO_8859_1);
    assertThat(Programs.runCounter(jar)).isEqualTo("count 42");

    assertCounterIsRewritten(rewrite(jar).report());

    assertThat(Programs.runCounter(out.resolve("twice.jar"), runtime)).isEqualTo("count 42");
  }

  @Test
  void eachVersionIsRewrittenAgainstTheClassesOfItsOwnVersion() throws IOException {
    String user =
        "package p; class User { %s int get(Offsets o) { return U.getInt(o, Offsets.AT); } }"
            .formatted(Programs.GET_UNSAFE);
    String offsets =
        """
        package p;
        class Offsets {
          int older, newer;
          static final long AT;
          static {
            try { AT = User.U.objectFieldOffset(Offsets.class.getDeclaredField("%s")); }
            catch (NoSuchFieldException e) { throw new AssertionError(e); }
          }
        }
        """;
    Map<String, byte[]> base = Programs.compile(user, offsets.formatted("older"));
    Map<String, byte[]> newer = Programs.compile(user, offsets.formatted("newer"));
    Path jar =
        Zip.withManifest("Multi-Release: true")
            .addAll("", base)
            .addAll("META-INF/versions/17/", Programs.only("p/User.class", newer))
            .addAll("META-INF/versions/11/", Programs.only("p/Offsets.class", newer))
            .addAll("META-INF/versions/9/", Programs.only("p/User.class", base))
            .write(home.resolve("versions.jar"));

    Rewrite rewrite = rewrite(jar);

    assertThat(rewrite.report().sites()).extracting(Site::outcome).doesNotContain(Outcome.KEPT);
    assertThat(rewrite.report().sites())
        .filteredOn(site -> site.className().equals("p.User"))
        .extracting(site -> site.decision().field())
        .containsExactly("p.Offsets.older", "p.Offsets.newer", "p.Offsets.older");
    assertThat(Zip.read(out.resolve("versions.jar")).keySet())
        .filteredOn(
            name -> name.matches(".*User" + Pattern.quote(Companion.MARKER) + "\\w+\\.class"))
        .extracting(EntryNames::folderOf)
        .containsExactly("p/", "META-INF/versions/17/p/");
    // Version 9's companions need Java 17 too, and must not take the place of version 17's.
    assertThat(Zip.read(out.resolve("versions.jar")).entrySet())
        .filteredOn(entry -> entry.getKey().contains("17/p/User" + Companion.MARKER))
        .map(entry -> new String(entry.getValue(), ISO_8859_1))
        .anyMatch(text -> text.contains("newer"))
        .noneMatch(text -> text.contains("older"));
    assertStable(rewrite);
  }
}
