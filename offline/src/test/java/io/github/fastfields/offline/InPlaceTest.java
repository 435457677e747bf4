package io.github.fastfields.offline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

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
    assertThat(Programs.filesIn(classes)).hasSize(3).containsExactlyEntriesOf(before);
    assertThat(Files.getLastModifiedTime(counter).toMillis()).isZero();
    assertThat(answer()).isEqualTo("count 42");
  }

  @Test
  void aClassThatIsCompiledAgainGetsANewCompanionForItsOld() throws Exception {
    Programs.writeTo(classes, Programs.compile(Programs.COUNTER_SOURCE.replace("41", "6")));

    assertCounterIsRewritten(run(OFFLINE));

    assertThat(Programs.filesIn(classes)).hasSize(3);
    assertThat(answer()).isEqualTo("count 7");
  }

  @Test
  void aClassThatIsNowExcludedIsPutBack() throws IOException {
    run(new Offline(Options.of(List.of(), List.of(), List.of("lib.*")), Target.WITH_RUNTIME));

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
}
