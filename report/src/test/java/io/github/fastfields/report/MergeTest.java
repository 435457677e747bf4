package io.github.fastfields.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.tuple;

import io.github.fastfields.report.assess.Assessment;
import io.github.fastfields.report.assess.Finding;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class MergeTest {
  @TempDir Path folder;
  private int files;

  private Path json(Report report) throws IOException {
    Path file = folder.resolve(files++ + ".json");
    Reports.write(report, file);
    return file;
  }

  private Report merged(Report... reports) throws IOException {
    List<Path> paths = new ArrayList<>();
    for (Report report : reports) {
      paths.add(json(report));
    }
    return Reports.merge(paths);
  }

  /** A JVM with its own copy of a jar, whose one site may have taken the last resort. */
  private static Report jvm(String home, boolean reached) {
    Site site = Samples.linked(home + "/buffers-2.0.jar", "b.Buffer", 30, "invokeCleaner");
    List<Run.LastResort> uses =
        reached ? List.of(Samples.lastResort(site, "invoke-cleaner")) : List.of();
    return Samples.ran(Samples.run(List.of(), uses, List.of()), site);
  }

  static Stream<Report> reports() {
    return Stream.of(
        Samples.everything(),
        Samples.permitted(),
        Samples.large(3, 100),
        Samples.scan(),
        Samples.named("<b> \"q\" \\ \u00e9\n"));
  }

  @ParameterizedTest(name = "report {index}")
  @MethodSource("reports")
  void oneReportMergesToItself(Report report) throws IOException {
    assertThat(Files.readString(json(merged(report)))).isEqualTo(Files.readString(json(report)));
  }

  @Test
  void copiesOfAJarAreUnitedAndCountsAndJvmsAddUp() throws IOException {
    Report fleet = merged(jvm("/srv/1", true), jvm("/srv/0", false), jvm("/srv/2", true));

    assertThat(fleet.sites()).extracting(Site::origin).containsExactly("/srv/0/buffers-2.0.jar");
    assertThat(Samples.written(fleet, folder.resolve("r.txt")))
        .contains("reached: 14 calls in 2 of 3 JVMs");
  }

  @Test
  void eachCallerOfAWrapperStaysWithItsOwnCause() throws IOException {
    Report fleet = merged(Samples.twoCallersOfAWrapper(), Samples.twoCallersOfAWrapper());

    assertThat(fleet.run().lastResorts())
        .extracting(Run.LastResort::text, Run.LastResort::calledFrom, Run.LastResort::count)
        .containsExactlyInAnyOrder(
            tuple("Past the end.", "z.Hash.of(Hash.java:2)", 2L),
            tuple("Part of a field.", "a.Row.low(Row.java:1)", 2L));
  }

  @Test
  void neitherOrderNorGroupingShows() throws IOException {
    Report atOnce =
        merged(jvm("/1", true), Samples.everything(), jvm("/2", true), Samples.permitted());
    Report inSteps =
        merged(
            merged(Samples.permitted(), jvm("/2", true)),
            merged(Samples.everything(), jvm("/1", true)));

    assertThat(Files.readString(json(inSteps))).isEqualTo(Files.readString(json(atOnce)));
  }

  @Test
  void aScanAddsWhatNoRunLoadedAsPresent() throws IOException {
    Report scan =
        Samples.scan(
            Samples.linked("lib/buffers-2.0.jar", "b.Buffer", 30, "invokeCleaner"),
            Samples.linked("lib/buffers-2.0.jar", "b.Unloaded", 1, "invokeCleaner"));
    Assessment report = new Assessment(merged(scan, jvm("/1", true)));

    assertThat(report.jvms()).isEqualTo(1);
    assertThat(report.findings)
        .extracting(finding -> finding.at().className(), Finding::status)
        .containsExactly(
            tuple("b.Buffer", Finding.Status.IN_THE_WAY),
            tuple("b.Unloaded", Finding.Status.PRESENT));
  }

  @Test
  void reflectionThatAScanFoundIsPresentUntilARunReachesIt() throws IOException {
    Input.Notice notice = new Input.Notice("b.Finder", Input.Notice.BY_REFLECTION);
    Input input = new Input("lib/b-1.0.jar", null, List.of(), List.of(notice));
    Report scan = new Report(List.of(input), List.of(), List.of(), null);
    Run.NetCall call = new Run.NetCall("/1/b-1.0.jar", "b.User", "free", 1, "invokeCleaner", 1);
    Report idle = Samples.ran(Samples.run(List.of(), List.of(), List.of()));
    Report reached = Samples.ran(Samples.run(List.of(), List.of(), List.of(call)));

    assertThat(new Assessment(merged(scan, idle)).findings)
        .extracting(Finding::status)
        .containsExactly(Finding.Status.PRESENT);
    assertThat(new Assessment(merged(scan, reached)).findings)
        .extracting(Finding::status)
        .containsExactly(Finding.Status.NOTED, Finding.Status.IN_THE_WAY);
  }

  @ParameterizedTest
  @CsvSource({
    "/1/rpc0b9c6f2e-5d1a-4c3b-8e7f-0123456789ab.jar, /2/rpcffe1a2b3-0000-4c3b-9e7f-ba9876543210.jar, 1",
    "/1/blob_p-0123456789abcdef0123456789abcdef, /2/blob_p-0123456789abcdef0123456789abcdef, 1",
    "/1/blob_p-0123456789abcdef0123456789abcdef, /2/blob_p-fedcba9876543210fedcba9876543210, 2",
    "/1/a-1.0.jar, /1/a-1.1.jar, 2",
    "/1/classes, /2/classes, 2"
  })
  void jarsThatEachJvmUnpacksOrFetchesForItselfAreUnited(String one, String other, int jars)
      throws IOException {
    Report fleet =
        merged(
            Samples.scan(Samples.direct(one, "a.A", 1)),
            Samples.scan(Samples.direct(other, "a.A", 1)));

    assertThat(fleet.sites()).hasSize(jars);
  }

  @Test
  void anEntryIsUnusedOnlyIfNoJvmUsedIt() throws IOException {
    List<String> given = List.of("a.*", "b.*", "c.*");
    Report one = Samples.ran(Samples.strictRun(List.of(), List.of(), given, List.of("a.*", "c.*")));
    Report other =
        Samples.ran(Samples.strictRun(List.of(), List.of(), given, List.of("b.*", "c.*")));

    assertThat(merged(one, other).run().unusedPermit()).containsExactly("c.*");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          not json                                           | it is not valid JSON
          {"version": "2.1.0"}                               | "formatVersion" is missing
          {"formatVersion": 2}                               | formatVersion 2 is newer than 1
          {"formatVersion": 1, "sites": [{}]}                | "outcome" is missing
          {"formatVersion": 1, "sites": [{"outcome": "new"}]} | "new" is not known
          """)
  void aFileThatIsNoReportIsNamed(String content, String cause) throws IOException {
    Path good = json(Samples.everything());
    Path bad = Files.writeString(folder.resolve("bad.json"), content);

    assertThatIOException()
        .isThrownBy(() -> Reports.merge(List.of(good, bad)))
        .withMessageStartingWith("Cannot read the report '" + bad + "': ")
        .withMessageContaining(cause);
  }
}
