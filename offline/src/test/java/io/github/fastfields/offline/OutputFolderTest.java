package io.github.fastfields.offline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OutputFolderTest extends Workspace {
  @Test
  void aFolderKeepsItsShape() throws Exception {
    Path classes = Programs.writeTo(home.resolve("my classes"), Programs.COUNTER);
    Files.writeString(classes.resolve("notes.txt"), "kept");
    Files.createDirectory(classes.resolve("empty"));

    Rewrite rewrite = rewrite(classes.resolve("lib/.."));

    assertCounterIsRewritten(rewrite.report());
    assertThat(Programs.runCounter(out.resolve("my classes"), runtime)).isEqualTo("count 42");
    assertThat(out.resolve("my classes/notes.txt")).hasContent("kept");
    assertThat(out.resolve("my classes/empty")).isEmptyDirectory();
    assertStable(rewrite);
  }

  @Test
  void aSingleClassGoesInItsPackageBesideOthers() throws Exception {
    Path classes =
        Programs.writeTo(Programs.writeTo(home.resolve("in"), Programs.COUNTER), Programs.APP);
    Path mine =
        Programs.writeTo(out, Map.of("lib/Mine.class", new byte[1])).resolve("lib/Mine.class");
    Path[] files = {classes.resolve("app/App.class"), classes.resolve("lib/Counter.class")};
    rewrite(files);

    Rewrite again = rewrite(files);

    assertCounterIsRewritten(again.report());
    assertThat(Programs.fork("java", again.javaArguments().toArray())).isEqualTo("count 42");
    assertThat(mine).hasSize(1);
  }

  @Test
  void twoFilesOfOneClassAreRefused() throws IOException {
    Path one = Programs.writeTo(home.resolve("a"), Programs.COUNTER).resolve("lib/Counter.class");
    Path other = Files.copy(one, home.resolve("Other.class"));

    assertThatThrownBy(() -> rewrite(one, other))
        .hasMessageContaining("both the class lib.Counter");
  }

  @Test
  void equalNamesAreNumberedAndAnInputGivenTwiceIsWrittenOnce() throws IOException {
    Path first = counterJar("a/lib.jar");
    Path second = counterJar("b/LIB.JAR");

    Rewrite rewrite =
        rewrite(first, second, first, counterJar("LIB-2.JAR"), counterJar(OwnFiles.RUNTIME_JAR));

    assertThat(rewrite.outputs().values())
        .extracting(path -> path.getFileName().toString())
        .containsExactly("lib.jar", "LIB-3.JAR", "LIB-2.JAR", "fastfields-runtime-2.jar");
    assertThat(rewrite.notes())
        .filteredOn(note -> note.contains("is taken"))
        .hasSize(2)
        .first()
        .asString()
        .contains(second + " is", "LIB-3.JAR");
    assertThat(rewrite.report().sites()).hasSize(8);
  }

  @Test
  void allOfAnEarlierOutputCanBeTheInput() throws IOException {
    rewrite(counterJar("lib.jar"));
    List<Path> all = Programs.filesIn(out).keySet().stream().map(out::resolve).toList();

    Rewrite again = OFFLINE.rewrite(all, home.resolve("again"));

    assertThat(again.report().sites()).isEmpty();
    assertThat(Programs.filesIn(home.resolve("again")))
        .containsExactlyEntriesOf(Programs.filesIn(out));
  }

  @Test
  void aSecondRunReplacesItsOwnFilesAndNoOthers() throws IOException {
    Path classes = Programs.writeTo(home.resolve("classes"), Programs.COUNTER);
    rewrite(classes);
    Files.writeString(out.resolve("mine.txt"), "mine");
    Files.delete(classes.resolve("lib/Counter.class"));

    rewrite(Programs.writeTo(classes, Programs.APP));

    assertThat(Programs.filesIn(out.resolve("classes"))).containsOnlyKeys("app/App.class");
    assertThat(out.toFile().list())
        .containsOnly(
            "classes", "mine.txt", OwnFiles.RECORD, Rewrite.ARGUMENTS, OwnFiles.RUNTIME_JAR);
  }

  @Test
  void aFailedRunLeavesAnEarlierOutputAsItWas() throws IOException {
    Path jar = counterJar("lib.jar");
    rewrite(jar);
    Map<String, byte[]> before = Programs.filesIn(out);
    Zip.of(Programs.APP).write(jar);

    assertThatIOException()
        .isThrownBy(() -> rewrite(jar, Files.writeString(home.resolve("bad.jar"), "text")));

    assertThat(Programs.filesIn(out)).containsExactlyEntriesOf(before);
    assertThat(out.toFile().list()).hasSize(before.size());
  }

  @Test
  void outputThatWouldChangeAnInputIsRefused() throws IOException {
    Path jar = counterJar("lib/lib.jar");
    Path folder = jar.getParent();
    Path link = Files.createSymbolicLink(home.resolve("link"), folder);
    Map<String, byte[]> before = Programs.filesIn(folder);

    assertRefused(jar, folder, "would replace the input");
    assertRefused(jar, link, "would replace the input");
    assertRefused(link.resolve("lib.jar"), folder.resolve("new/.."), "would replace the input");
    assertRefused(folder, home, "would replace the input");
    assertRefused(folder, folder.resolve("out"), "is inside the input");
    assertThat(Programs.filesIn(folder)).containsExactlyEntriesOf(before);
  }

  @Test
  void aFileIsNoOutputFolder() throws IOException {
    Path jar = counterJar("lib.jar");
    Files.writeString(out, "a file");

    assertThatIOException().isThrownBy(() -> rewrite(jar)).withMessageContaining("it is a file");
  }

  private static void assertRefused(Path input, Path output, String cause) {
    assertThatThrownBy(() -> OFFLINE.rewrite(List.of(input), output))
        .isInstanceOf(UsageException.class)
        .hasMessageContaining(cause);
  }

  @Test
  void theLastNoteSaysWhetherTheJdkWillStillWarn() throws IOException {
    List<Path> jar = List.of(counterJar("a.jar"));

    assertThat(OFFLINE.rewrite(jar, out).notes())
        .last()
        .asString()
        .contains("can still warn", "=deny", "embed");
    assertThat(INTERNAL_API.rewrite(jar, out).notes())
        .containsExactly("The JDK will not warn of Unsafe.");
    assertThat(CONTAINED.rewrite(jar, out).notes())
        .last()
        .asString()
        .contains("needs a fix", "embed");
  }

  @Test
  void selfContainedOutputGetsNoRuntime() throws Exception {
    String source =
        Programs.COUNTER_SOURCE.replace("static final long", "private static final long");
    Path jar =
        Zip.withManifest("Main-Class: x")
            .addAll("", Programs.compile(source))
            .write(home.resolve("a.jar"));

    Rewrite rewrite = CONTAINED.rewrite(List.of(jar), out);

    assertThat(rewrite.report().sites()).hasSize(2).noneMatch(at -> at.decision().after() == null);
    assertThat(out.toFile().list()).containsOnly("a.jar", Rewrite.ARGUMENTS, OwnFiles.RECORD);
    assertThat(Zip.read(out.resolve("a.jar")).keySet()).noneMatch(RuntimeJar::owns);
    assertThat(Programs.runCounter(out.resolve("a.jar"))).isEqualTo("count 42");
  }

  @Test
  void everyJarOfAFolderIsAnInputWithItsCoordinatesAndItsProgress() throws IOException {
    Path jar =
        Zip.of(Programs.APP)
            .add("META-INF/maven/g/app/pom.properties", "groupId=g\nartifactId=app\nversion=1.0")
            .write(home.resolve("lib/app-1.0.jar"));
    List<String> progress = new ArrayList<>();

    Offline watched =
        new Offline(
            Options.DEFAULT, DEFAULTS, (at, done, all) -> progress.add(done + "/" + all + at));

    assertThat(watched.scan(List.of(jar.getParent())).inputs())
        .containsExactly(
            new Input(jar.toString(), "g:app:1.0", List.of(), List.of()).withChecksum());
    assertThat(progress).containsExactly("0/2" + jar.getParent(), "1/2" + jar);
  }

  @Test
  void aJarWithTheAgentIsToldOfItsLibrariesAndIsNotSaidToWarn() throws IOException {
    Path agent =
        new Zip().add(OwnFiles.EMBEDDED_AGENT + ".class", "").write(home.resolve("agent.jar"));
    Path thin =
        Zip.withManifest("Main-Class: app.App", "Class-Path: my%20lib/c.jar gone.jar")
            .write(home.resolve("thin.jar"));
    Path library = counterJar("my lib/c.jar");
    Embedding embedding = new Embedding(agent, "", false, false);

    assertThat(embedding.write(thin, home.resolve("dist/thin.jar")))
        .singleElement()
        .asString()
        .contains("names my lib/c.jar, which");
    assertThat(embedding.write(thin, home.resolve("quiet.jar"))).isEmpty();
    assertThat(rewrite(home.resolve("quiet.jar"), library.getParent()).notes())
        .last()
        .asString()
        .contains("will not warn", "embedded agent");
  }
}
