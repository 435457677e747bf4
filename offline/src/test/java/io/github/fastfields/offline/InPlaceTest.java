package io.github.fastfields.offline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.spi.Companion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class InPlaceTest extends Workspace {
  private Path classes;
  private Path counter;
  private Report first;

  @BeforeEach
  void rewriteOnce() throws IOException {
    classes = Programs.writeTo(home.resolve("classes"), Programs.COUNTER);
    counter = classes.resolve("lib/Counter.class");
    first = run(OFFLINE);
  }

  private Report run(Offline offline) throws IOException {
    return offline.rewriteInPlace(classes, home.resolve("originals"));
  }

  private Object answer() throws Exception {
    return Programs.runCounter(classes, Files.write(home.resolve("rt.jar"), RuntimeJar.bytes()));
  }

  @Test
  void aSecondRunReportsTheSameAndTouchesNothing() throws Exception {
    Map<String, byte[]> before = Programs.filesIn(classes);
    Files.setLastModifiedTime(counter, FileTime.fromMillis(0));

    assertThat(run(OFFLINE)).isEqualTo(first);

    assertCounterIsRewritten(first);
    assertThat(Programs.filesIn(classes)).hasSizeGreaterThan(1).containsExactlyEntriesOf(before);
    assertThat(Files.getLastModifiedTime(counter).toMillis()).isZero();
    assertThat(answer()).isEqualTo("count 42");
  }

  @Test
  void aClassThatIsCompiledAgainGetsANewCompanionForItsOld() throws Exception {
    Map<String, byte[]> old = Programs.filesIn(classes);
    Programs.writeTo(classes, Programs.compile(Programs.COUNTER_SOURCE.replace("41", "6")));

    assertCounterIsRewritten(run(OFFLINE));

    assertThat(Programs.filesIn(classes).keySet())
        .hasSize(old.size())
        .filteredOn(old::containsKey)
        .containsExactly("lib/Counter.class");
    assertThat(answer()).isEqualTo("count 7");
  }

  @Test
  void aClassThatIsNowExcludedIsPutBack() throws IOException {
    run(new Offline(Options.of(List.of(), List.of(), List.of("lib.*")), Workspace.DEFAULTS));

    assertThat(Programs.filesIn(classes)).containsExactlyEntriesOf(Programs.COUNTER);
  }

  @Test
  void aDeletedClassTakesItsCompanionAlong() throws IOException {
    Files.delete(counter);

    assertThat(run(OFFLINE).sites()).isEmpty();

    assertThat(Programs.filesIn(classes)).isEmpty();
  }

  @Test
  void aClassThatAnotherToolHasEditedKeepsThatEditAndItsCompanion() throws IOException {
    Files.write(counter, new byte[1], StandardOpenOption.APPEND);
    Map<String, byte[]> edited = Programs.filesIn(classes);

    run(OFFLINE);

    assertThat(Programs.filesIn(classes)).containsExactlyEntriesOf(edited);
  }

  @Test
  void aClassKeepsItsModeAndNoOtherFileIsTouched() throws IOException {
    Programs.writeTo(classes, Programs.COUNTER);
    assertThat(counter.toFile().setExecutable(true)).isTrue();
    Map<String, byte[]> others =
        Map.of(
            "lib/Counter.class.tmp",
            new byte[1],
            "lib/Gone" + Companion.MARKER + "1.class",
            Programs.APP.get("app/App.class"));
    Programs.writeTo(classes, others);

    assertCounterIsRewritten(run(OFFLINE));

    assertThat(counter).isExecutable();
    assertThat(Programs.filesIn(classes)).containsAllEntriesOf(others);
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void aLinkIsNotReplaced() throws IOException {
    Path target =
        Programs.writeTo(home.resolve("shared"), Programs.COUNTER).resolve("lib/Counter.class");
    Files.delete(counter);
    Files.createSymbolicLink(counter, target);

    assertThatThrownBy(() -> run(OFFLINE)).hasMessageStartingWith(counter + " would be replaced");

    assertThat(counter)
        .isSymbolicLink()
        .hasBinaryContent(Programs.COUNTER.get("lib/Counter.class"));
  }
}
