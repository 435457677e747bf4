package io.github.fastfields.report;

import static io.github.fastfields.report.Samples.direct;
import static io.github.fastfields.report.Samples.kept;
import static io.github.fastfields.report.Samples.linked;
import static io.github.fastfields.report.Samples.scan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CheckTest {
  @TempDir Path folder;

  private Path baseline(Report report) throws IOException {
    Path file = folder.resolve("baseline.json");
    Reports.write(report, file);
    return file;
  }

  @Test
  void passesOnWhatIsRewrittenAndSaysSo() throws IOException {
    Check check = Check.of(scan(direct("a.jar", "a.A", 1), Samples.keptFence("a.jar")), null);

    assertThat(check.passed()).isTrue();
    assertThat(check.message()).contains("Check passed", "1 Unsafe site");
  }

  @Test
  void failsWithThePlaceTheReasonAndTheRemedy() throws IOException {
    Check check = Check.of(scan(kept("a.jar", "a.A", "put", 4)), null);

    assertThat(check.passed()).isFalse();
    assertThat(check.message())
        .contains("a.jar", "a.A.put (Source.java:4): putLong", check.headline())
        .contains(Reason.EXCLUDED.text(), Reason.EXCLUDED.remedy());
  }

  @Test
  void aFailureGivesTheLibrarysOwnWayOut() throws IOException {
    Check check = Check.of(scan(kept("lib/disruptor-3.4.4.jar", "a.A", "put", 4)), null);

    assertThat(check.message()).contains("disruptor-3.4.4.jar: Upgrade to 4.0.0");
  }

  @Test
  void aReportAcceptsEveryKindOfItsOwnFindings() throws IOException {
    Report report = Samples.everything();

    assertThat(Check.of(report, null).headline()).contains("2 findings");
    assertThat(Check.of(report, baseline(report)).passed()).isTrue();
    Report scan = new Report(report.inputs(), report.sites(), report.failures(), null);
    assertThat(Check.of(scan, null).headline()).contains("3 findings");
    assertThat(Check.of(scan, baseline(scan)).passed()).isTrue();
  }

  @Test
  void movedLinesRenumberedLambdasAndANewVersionAreNotNew() throws IOException {
    Path baseline = baseline(scan(kept("lib/a-1.0.jar", "a.A$1", "lambda$put$0", 4)));

    assertThat(Check.of(scan(kept("a-2.0.jar", "a.A$2", "lambda$put$13", 90)), baseline).passed())
        .isTrue();
  }

  @Test
  void anotherCallBesideAnAcceptedOneIsNew() throws IOException {
    Site old = kept("a.jar", "a.A", "put", 8);
    Check check = Check.of(scan(kept("a.jar", "a.A", "put", 4), old), baseline(scan(old)));

    assertThat(check.passed()).isFalse();
    assertThat(check.message()).contains("Source.java:4", "1 new finding").doesNotContain(":8");
  }

  @Test
  void anotherClassOrMethodIsNew() throws IOException {
    Path baseline = baseline(scan(kept("a.jar", "a.A1", "put1", 4)));

    assertThat(Check.of(scan(kept("a.jar", "a.A2", "put1", 4)), baseline).passed()).isFalse();
    assertThat(Check.of(scan(kept("a.jar", "a.A1", "put2", 4)), baseline).passed()).isFalse();
  }

  @Test
  void aSiteThatUsedToSurviveIsNew() throws IOException {
    Site site = linked("a.jar", "a.A", 1, "getInt");

    assertThat(Check.of(scan(site.keptBecause(Reason.EXCLUDED)), baseline(scan(site))).passed())
        .isFalse();
  }

  @Test
  void aBaselineSavedOnWindowsWorks() throws IOException {
    Report report = scan(kept("a.jar", "a.A", "put", 4));
    Path baseline = baseline(report);
    Files.writeString(baseline, "\ufeff" + Files.readString(baseline).replace("\n", "\r\n"));

    assertThat(Check.of(report, baseline).passed()).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''                                    | it is empty
          {"formatVersion": 1, "sites": [       | the JSON ends too early at line 1
          <!DOCTYPE html>                       | it is not valid JSON at line 1
          {"formatVersion": 1, "sites": []} {}  | it is not valid JSON
          []                                    | it is not a JSON object
          {"version": "2.1.0", "runs": []}      | "formatVersion" is missing
          {"formatVersion": 2, "other": {}}     | formatVersion 2 is newer than 1
          {"formatVersion": "one"}              | its formatVersion is "one"
          {"formatVersion": 1e99999}            | is newer than 1
          {"formatVersion": 1}                  | "sites" is missing
          {"formatVersion": 1, "sites": [3]}    | sites[0] has the wrong type
          {"formatVersion": 1, "sites": [{}]}   | "origin" is missing
          {"formatVersion": 1, "sites": [null]} | an array holds null
          {"formatVersion": 1, "sites": [{"line": "x"}]} | has the wrong type
          """)
  void aBadBaselineGetsOneLineWithTheCause(String content, String cause) throws IOException {
    Path baseline = Files.writeString(folder.resolve("baseline.json"), content);

    assertThatIOException()
        .isThrownBy(() -> Check.of(scan(), baseline))
        .withMessageStartingWith("Cannot read the baseline '" + baseline + "': ")
        .withMessageContaining(cause)
        .withMessageNotContaining("\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "UTF-16"})
  void aReportInAnotherEncodingIsRefusedAsABaselineAndByMerge(String encoding) throws IOException {
    Path file = baseline(scan(kept("a.jar", "a.Caf\u00e9", "put", 4)));
    Files.writeString(file, Files.readString(file), Charset.forName(encoding));

    assertThatIOException()
        .isThrownBy(() -> Check.of(scan(), file))
        .withMessageContainingAll(file.toString(), "not in UTF-8", "Save it as UTF-8");
    assertThatIOException()
        .isThrownBy(() -> Reports.merge(List.of(file)))
        .withMessageContainingAll(file.toString(), "not in UTF-8", "Save it as UTF-8");
  }

  @Test
  void namesTheJarsThatNeedARunWithTheirPaths() throws IOException {
    Report report =
        new Report(
                List.of(Input.of("lib/b.jar")),
                List.of(
                    direct("lib/a.jar", "a.A", 1),
                    linked("lib/b.jar", "b.B", 1, "getInt"),
                    linked("lib/c.jar", "c.C", 1, "getInt")),
                List.of(),
                null)
            .withPaths(Map.of("lib/b.jar", List.of("app", "grpc", "b")));

    assertThat(Check.of(report, null).message())
        .contains("Check passed", "2 jars need a run")
        .endsWith("  b.jar (app > grpc > b)\n  c.jar\n");
  }

  @Test
  void aNoticeStaysAcceptedWhenItComesToNameItsMethods() throws IOException {
    Report before = noticed("");
    Report now = noticed("getInt");

    assertThat(Check.of(now, null).message()).contains("a.A: getInt", "Check failed");
    assertThat(Check.of(now, baseline(before)).passed()).isTrue();
    assertThat(Reports.merge(List.of(baseline(now))).inputs()).isEqualTo(now.inputs());
  }

  private static Report noticed(String members) {
    Input.Notice notice = new Input.Notice("a.A", Samples.REFLECTION, members);
    return new Report(
        List.of(new Input("a.jar", null, List.of(), List.of(notice))), List.of(), List.of(), null);
  }

  @Test
  void aMissingBaselineIsAnError() {
    assertThatIOException()
        .isThrownBy(() -> Check.of(scan(), folder.resolve("absent.json")))
        .withMessageContaining("no such file");
  }
}
