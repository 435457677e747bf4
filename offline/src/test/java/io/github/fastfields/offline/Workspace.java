package io.github.fastfields.offline;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.offline.files.OwnFiles;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A folder for inputs, and the output folder in it. */
abstract class Workspace {
  static final Offline.Settings DEFAULTS =
      new Offline.Settings(false, false, false, false, List.of());
  static final Offline OFFLINE = new Offline(Options.DEFAULT, DEFAULTS);
  static final Offline CONTAINED = with(new Offline.Settings(true, false, false, false, List.of()));
  static final Offline INTERNAL_API =
      with(new Offline.Settings(false, true, false, false, List.of()));

  @TempDir Path home;
  Path out;
  Path runtime;

  @BeforeEach
  void nameTheOutput() {
    out = home.resolve("out");
    runtime = out.resolve(OwnFiles.RUNTIME_JAR);
  }

  static Offline with(Offline.Settings settings) {
    return new Offline(Options.DEFAULT, settings);
  }

  Rewrite rewrite(Path... inputs) throws IOException {
    return OFFLINE.rewrite(List.of(inputs), out);
  }

  static Report scan(Path... inputs) throws IOException {
    return OFFLINE.scan(List.of(inputs));
  }

  Path counterJar(String name) throws IOException {
    return Zip.of(Programs.COUNTER).write(home.resolve(name));
  }

  static void assertCounterIsRewritten(Report report) {
    assertThat(report.sites())
        .filteredOn(site -> site.className().equals("lib.Counter"))
        .extracting(Site::outcome)
        .containsExactlyInAnyOrder(Outcome.LINKED, Outcome.DIRECT);
  }

  /** The same inputs give the same output, and that output gives itself. */
  void assertStable(Rewrite first) throws IOException {
    Path same = home.resolve("same");
    OFFLINE.rewrite(List.copyOf(first.outputs().keySet()), same);
    assertThat(Programs.filesIn(same)).containsExactlyEntriesOf(Programs.filesIn(out));
    Path again = home.resolve("again");
    OFFLINE.rewrite(List.copyOf(first.outputs().values()), again);
    assertThat(Programs.filesIn(again)).containsExactlyEntriesOf(Programs.filesIn(out));
  }
}
