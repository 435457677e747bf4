package io.github.fastfields.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.tuple;

import io.github.fastfields.report.model.Assessment;
import io.github.fastfields.report.model.Basis;
import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.Finding;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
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
    Call[] uses = reached ? new Call[] {Samples.lastResort(site, "invoke-cleaner")} : new Call[0];
    return Samples.jvm().calls(uses).report(site);
  }

  static Stream<Report> reports() {
    return Stream.of(
        Samples.everything(),
        Samples.permitted(),
        Samples.onALaterJdk(),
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
        .contains("reached: 14 calls on byte[] in 2 of 3 JVMs");
  }

  @Test
  void eachCallerOfAWrapperStaysWithItsOwnCause() throws IOException {
    Report fleet = merged(Samples.twoCallersOfAWrapper(), Samples.twoCallersOfAWrapper());

    assertThat(fleet.run().calls())
        .extracting(call -> call.cause().text(), Call::calledFrom, Call::count)
        .containsExactlyInAnyOrder(
            tuple("Past the end.", "z.Hash.of(Hash.java:2)", 2L),
            tuple("Part of a field.", "a.Row.low(Row.java:1)", 2L));
  }

  @Test
  void neitherOrderNorGroupingShows() throws IOException {
    Report one = jvm("/1", true);
    Report two = jvm("/2", true);
    Report everything = Samples.everything();
    Report permitted = Samples.permitted();
    Report atOnce = merged(one, everything, two, permitted);
    Report inSteps = merged(merged(permitted, two), merged(everything, one));

    assertThat(Files.readString(json(inSteps))).isEqualTo(Files.readString(json(atOnce)));
  }

  @Test
  void aScanAddsWhatNoRunLoadedAsNotReached() throws IOException {
    Report scan =
        Samples.scan(
            Samples.linked("lib/buffers-2.0.jar", "b.Buffer", 30, "invokeCleaner"),
            Samples.linked("lib/buffers-2.0.jar", "b.Unloaded", 1, "invokeCleaner"));
    Assessment report = new Assessment(merged(scan, jvm("/1", true)));

    assertThat(report.jvms()).isEqualTo(1);
    assertThat(report.findings)
        .extracting(finding -> finding.at().className(), Finding::basis)
        .containsExactly(
            tuple("b.Buffer", Basis.NO_SUPPORTED_API), tuple("b.Unloaded", Basis.NOT_REACHED));
  }

  @Test
  void reflectionThatAScanFoundIsOkUntilARunReachesIt() throws IOException {
    Input.Notice notice = new Input.Notice("b.Finder", Input.Notice.BY_REFLECTION);
    Input input = new Input("lib/b-1.0.jar", null, List.of(), List.of(notice));
    Report scan = new Report(List.of(input), List.of(), List.of(), null);
    Call call =
        Samples.indirect(
            "/1/b-1.0.jar", "b.User", "free", 1, "invokeCleaner", 1, Call.End.ON_UNSAFE);
    Report idle = Samples.jvm().report();
    Report reached = Samples.jvm().calls(call).report();

    assertThat(new Assessment(merged(scan, idle)).findings)
        .extracting(Finding::basis)
        .containsExactly(Basis.NOT_REACHED);
    assertThat(new Assessment(merged(scan, reached)).findings)
        .extracting(Finding::basis)
        .containsExactly(Basis.IN_THIS_RUN, Basis.NO_SUPPORTED_API);
  }

  @ParameterizedTest
  @CsvSource({
    "/1/rpc0b9c6f2e-5d1a-4c3b-8e7f-0123456789ab.jar, /2/rpcffe1a2b3-0000-4c3b-9e7f-ba9876543210.jar, 1",
    "/1/blob_p-0123456789abcdef0123456789abcdef, /2/blob_p-0123456789abcdef0123456789abcdef, 1",
    "/1/blob_p-0123456789abcdef0123456789abcdef, /2/blob_p-fedcba9876543210fedcba9876543210, 2",
    "/1/a-1.0.jar, /1/a-1.1.jar, 2",
    "/1/app.jar, /2/app.jar, 2",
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
  void aRunCountsOnceHoweverManyOfTheInputsHoldIt() throws IOException {
    Report a = jvm("/1", true);
    Report b = jvm("/1", true);
    Report c = jvm("/1", true);
    String once = Files.readString(json(merged(a, b, c)));

    assertThat(once).contains("\"count\": 21", "\"jvms\": 3");
    assertThat(json(merged(a, c, merged(a, b), b, a))).hasContent(once);
    assertThat(json(merged(merged(a, b, c), merged(a, b)))).hasContent(once);
    assertThat(merged(merged(a, b), merged(b, c)).run().jvms()).isEqualTo(3);
  }

  @Test
  void aLaterReportOfAMergedRunAddsWhatIsNew() throws IOException {
    SampleRun jvm = Samples.jvm();
    Report early = merged(jvm.report(), Samples.jvm().report());

    Assessment all =
        new Assessment(
            merged(
                early, jvm.calls(Samples.withoutSite("a.Late", "invoke-cleaner", false)).report()));

    assertThat(all.permit()).isEqualTo("invoke-cleaner@a.Late");
    assertThat(all.jvms()).isEqualTo(2);
  }

  @Test
  void runsWithoutIdsAreKnownByTheirFiles() throws IOException {
    Path one = json(jvm("/1", true));
    Files.writeString(one, Files.readString(one).replace("\"ids\"", "\"unknown\""));
    Path other = Files.copy(one, folder.resolve("other.json"));
    Path both = json(Reports.merge(List.of(one, other)));

    assertThat(Reports.merge(List.of(one, both, other)).run().calls())
        .extracting(Call::count, Call::jvms)
        .containsExactly(tuple(14L, 2));
  }

  @ParameterizedTest
  @CsvSource({
    "/1/core-1.0.jar, , 1-a, /2/core-1.0.jar, , 2-b, 2",
    "/app/app.jar, , 1-a, /app/app.jar, , 2-b, 2",
    "/1/app.jar, , 1-a, /2/renamed.jar, , 1-a, 1",
    "/1/core-1.0.jar, a:core:1.0, , /2/core-1.0.jar, b:core:1.0, , 2",
    "/1/core-1.0.jar, a:core:1.0, 1-a, /2/core-1.0.jar, , , 1",
    "/1/app.jar, a:app:1, , /2/app.jar, a:app:1, 1-a, 1"
  })
  void aJarGoesByItsChecksumOrElseByWhatIsKnownOfIt(
      String one,
      String itsCoordinates,
      String itsChecksum,
      String other,
      String coordinates,
      String checksum,
      int jars)
      throws IOException {
    Report fleet =
        merged(scanOf(one, itsCoordinates, itsChecksum), scanOf(other, coordinates, checksum));

    assertThat(fleet.inputs()).extracting(Input::origin).hasSize(jars).doesNotHaveDuplicates();
    assertThat(fleet.sites()).hasSize(jars);
    assertThat(merged(fleet, scanOf(other, coordinates, checksum)).inputs()).hasSize(jars);
  }

  private static Report scanOf(String origin, String coordinates, String checksum) {
    Input input = new Input(origin, coordinates, List.of(), List.of(), checksum, List.of());
    return new Report(List.of(input), List.of(Samples.direct(origin, "a.A", 1)), List.of(), null);
  }

  @Test
  void aValueFromALaterReleaseAsksForAnUpgrade() throws IOException {
    Path file = json(Samples.everything());
    Files.writeString(file, Files.readString(file).replace("\"direct\",", "\"new\","));

    assertThatIOException()
        .isThrownBy(() -> Reports.merge(List.of(file)))
        .withMessageEndingWith("its outcome \"new\" is not known. Upgrade fastfields.");
  }

  @Test
  void anEntryIsUnusedOnlyIfNoJvmUsedIt() throws IOException {
    List<String> given = List.of("a.*", "b.*", "c.*");
    Report one = Samples.jvm().strict(given, List.of("a.*", "c.*")).report();
    Report other = Samples.jvm().strict(given, List.of("b.*", "c.*")).report();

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
          {"formatVersion": 1, "sites": [{}]}                | "origin" is missing
          """)
  void aFileThatIsNoReportIsNamed(String content, String cause) throws IOException {
    Path good = json(Samples.everything());
    Path bad = Files.writeString(folder.resolve("bad.json"), content);

    assertThatIOException()
        .isThrownBy(() -> Reports.merge(List.of(good, bad)))
        .withMessageStartingWith("Cannot read the report '" + bad + "': ")
        .withMessageContaining(cause);
  }

  @Test
  void aMergedReportWithoutIdsIsSaidToCountTwiceAmongOthers() throws IOException {
    Path one = json(jvm("/srv/1", true));
    Path both = json(Reports.merge(List.of(one, json(jvm("/srv/2", true)))));
    assertThat(Reports.paragraph(Reports.merge(List.of(both, one)))).doesNotContain("twice");

    Files.writeString(both, Files.readString(both).replace("\"ids\"", "\"unknown\""));

    assertThat(Reports.paragraph(Reports.merge(List.of(both)))).doesNotContain("twice");
    assertThat(Reports.paragraph(Reports.merge(List.of(both, one)))).contains("count twice");
  }
}
