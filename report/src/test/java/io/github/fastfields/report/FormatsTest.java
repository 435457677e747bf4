package io.github.fastfields.report;

import static io.github.fastfields.report.Samples.everything;
import static io.github.fastfields.report.Samples.written;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.Run;
import io.github.fastfields.transformers.model.Site;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class FormatsTest {
  @TempDir Path folder;

  static Stream<Report> reports() {
    return Stream.of(
        everything(),
        Samples.scan(),
        Samples.permitted(),
        Samples.onALaterJdk(),
        Samples.scan(Samples.linked("disruptor-3.4.4.jar", "a.A", 1, "invokeCleaner")),
        Samples.large(3, 100),
        Samples.named("<b> \"q\" \\ {0} [x](1) %: \u00e9\n"),
        Samples.named("lone \ud800 surrogate"));
  }

  @ParameterizedTest(name = "report {index}")
  @MethodSource("reports")
  void jsonMatchesItsSchemaWhichNamesEveryMember(Report report) throws IOException {
    String closed =
        Files.readString(Path.of("../docs/report.schema.json"))
            .replace(
                "\"type\": \"object\"", "\"type\": \"object\", \"additionalProperties\": false");
    Schema schema =
        SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12).getSchema(closed);
    String json = written(report, folder.resolve("r.json"));

    assertThat(schema.validate(json, InputFormat.JSON)).isEmpty();
    assertThat(schema.validate(json.replace("\"verdict\"", "\"v\""), InputFormat.JSON))
        .isNotEmpty();
  }

  @ParameterizedTest(name = "report {index}")
  @MethodSource("reports")
  void sarifMatchesTheStandardsSchema(Report report) throws IOException {
    try (InputStream in = getClass().getResourceAsStream("/schema/sarif-schema-2.1.0.json")) {
      Schema schema = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7).getSchema(in);
      String sarif = written(report, folder.resolve("r.sarif"));

      assertThat(schema.validate(sarif, InputFormat.JSON)).isEmpty();
      assertThat(schema.validate(sarif.replace("\"tool\"", "\"t\""), InputFormat.JSON))
          .isNotEmpty();
    }
  }

  @Test
  void aJsonSiteCarriesItsJarAndWhatItMet() throws IOException {
    JsonNode report = parsed("r.json");

    assertThat(report.at("/sites/5"))
        .isEqualTo(
            JsonMapper.shared()
                .readTree(
                    """
                    {"origin": "lib/queues-1.0.jar", "coordinates": "org.q:queues:1.0",
                     "class": "q.Queue", "method": "access", "descriptor": "()V",
                     "sourceFile": "Source.java", "line": 20, "rule": "unsafe", "index": 20,
                     "outcome": "linked", "operation": "getObject",
                     "before": "U.getObject(x)", "after": "h.get(x)", "survivesDeny": true,
                     "met": ["java.lang.Object[]", "q.Queue.head"], "overflowed": true,
                     "reached": true}
                    """));
    assertThat(report.at("/sites/0/reasonCode").asString()).isEqualTo("wide-atomic");
    assertThat(report.at("/run/lastResorts/0/count").asInt()).isEqualTo(7);
    assertThat(report.at("/run/netCalls/0/class").asString()).isEqualTo("i.Definer");
  }

  @Test
  void sarifHasAResultForEachFindingAndNoneForOtherSites() throws IOException {
    JsonNode run = parsed("r.sarif.json").at("/runs/0");

    assertThat(run.get("results"))
        .extracting(
            result ->
                String.join(
                    " ",
                    result.get("level").asString(),
                    result.get("ruleId").asString(),
                    result.at("/locations/0/physicalLocation/artifactLocation/uri").asString()))
        .containsExactly(
            "error unreadable-class x/Broken.class",
            "error wide-atomic b/Source.java",
            "warning safety-net i/Definer.class",
            "note excluded b/Source.java",
            "note reflection i/Definer.class");
    assertThat(run.at("/tool/driver/rules"))
        .hasSize(5)
        .allSatisfy(
            rule ->
                assertThat(rule.at("/help/text").asString())
                    .startsWith(rule.at("/fullDescription/text").asString())
                    .isNotEmpty());
    assertThat(run.at("/invocations/0/toolExecutionNotifications")).hasSize(1);
  }

  @Test
  void sarifNamesTheToolsVersionAndTracksAResultAcrossLinesAndJars() throws IOException {
    JsonNode before =
        sarifOf(
            Samples.kept("a-1.jar", "a.A", "put", 4),
            Samples.kept("a-1.jar", "a.A", "put", 5),
            Samples.kept("a-1.jar", "a.B", "put", 4));
    JsonNode after =
        sarifOf(
            Samples.kept("a-2.jar", "a.A", "put", 14),
            Samples.kept("a-2.jar", "a.A", "put", 15),
            Samples.kept("a-2.jar", "a.B", "put", 9));

    assertThat(before.at("/runs/0/tool/driver/version").asString()).matches("\\d+\\.\\d+.*");
    assertThat(after.findValuesAsString("primaryLocationLineHash"))
        .hasSize(3)
        .doesNotHaveDuplicates()
        .isEqualTo(before.findValuesAsString("primaryLocationLineHash"));
  }

  private JsonNode sarifOf(Site... sites) throws IOException {
    return JsonMapper.shared().readTree(written(Samples.scan(sites), folder.resolve("r.sarif")));
  }

  @Test
  void jsonHasTheStateBesideTheReleasedMembers() throws IOException {
    JsonNode report = parsed("r.json");

    assertThat(report.get("inputs"))
        .extracting(
            jar ->
                Stream.of("origin", "state", "standing", "verdict")
                    .map(name -> jar.get(name).asString())
                    .collect(joining(" ")))
        .containsExactly(
            "lib/broken.jar needs-a-fix not-read unknown",
            "lib/buffers-2.0.jar needs-a-fix in-the-way needs-default-mode",
            "lib/inject.jar needs-a-run undecided ready",
            "lib/memory.jar ok passed ready-with-flags",
            "lib/plain.jar ok no-unsafe no-unsafe",
            "lib/queues-1.0.jar ok passed ready");
    assertThat(report.get("findings"))
        .extracting(found -> found.get("state").asString() + " " + found.get("status").asString())
        .containsOnly("needs-a-fix in-the-way", "needs-a-run undecided", "ok present", "ok noted");
    assertThat(report.get("state").asString()).isEqualTo("needs-a-fix");
    assertThat(report.get("verdict").asString()).isEqualTo("needs-default-mode");
  }

  @ParameterizedTest
  @CsvSource({
    "r.txt, app > io > buffers",
    "r.sarif, app > io > buffers",
    "r.html, comes by app > io",
    "r.json, '\"io\",'"
  })
  void everyFormatHasAJarsDependencyPath(String name, String path) throws IOException {
    Report report =
        new Report(
                List.of(Input.of("b.jar")),
                List.of(Samples.kept("b.jar", "b.B", "put", 1)),
                List.of(),
                null)
            .withPaths(Map.of("b.jar", List.of("app", "io", "buffers")));

    assertThat(written(report, folder.resolve(name))).contains(path);
  }

  @Test
  void sarifStaysWithinWhatGitHubShowsAndSaysSo() throws IOException {
    Site[] sites =
        IntStream.range(0, 5003)
            .mapToObj(line -> Samples.kept("a.jar", "a.A", "put", line))
            .toArray(Site[]::new);
    JsonNode run =
        JsonMapper.shared()
            .readTree(written(Samples.scan(sites), folder.resolve("r.sarif")))
            .at("/runs/0");

    assertThat(run.get("results")).hasSize(5000);
    assertThat(run.at("/invocations/0/toolExecutionNotifications/0/message/text").asString())
        .startsWith("3 more findings");
  }

  @Test
  void sarifPointsFromTheRepositorysRootWhereASourceRootHasTheFile() throws IOException {
    Files.createDirectory(folder.resolve(".git"));
    Path root = folder.resolve("my module/src/main/java");
    for (String file : List.of("b/Source.java", "i/Definer.kt")) {
      Files.createDirectories(root.resolve(file).getParent());
      Files.createFile(root.resolve(file));
    }
    Path sarif = folder.resolve("r.sarif");

    Reports.write(everything(), sarif, List.of(folder.resolve("empty"), root));

    assertThat(JsonMapper.shared().readTree(sarif).findValuesAsString("uri"))
        .containsOnly(
            "my%20module/src/main/java/b/Source.java",
            "my%20module/src/main/java/i/Definer.kt", "x/Broken.class");
  }

  @Test
  void textHasEverythingThatTheSummaryLeavesOut() throws IOException {
    assertThat(written(everything(), folder.resolve("r.txt")))
        .startsWith(
            "fastfields report\n\nNeeds a fix: supported API cannot replace Unsafe in 1 jar.")
        .contains(
            """
            == lib/queues-1.0.jar (org.q:queues:1.0)
            state: ok (in this run)
              f.Fenced.sync: fence kept
                before:  U.loadFence()
                reason:  The includes and excludes options leave this class alone. [excluded]
                remedy:  Include the class to have it rewritten.
              q.Queue.read (Source.java:10): unsafe rewritten
                field:   q.Queue.state
                before:  U.getInt(this, STATE)
                after:   this.state
              q.Queue.access (Source.java:20): unsafe rewritten
                before:  U.getObject(x)
                after:   h.get(x)
                met:     java.lang.Object[], q.Queue.head (more kinds than its fast path holds)
            """,
            "last resort: m.Memory.access (line 12): getLong",
            "== Findings: needs a run\nlib/inject.jar\n  i.Definer.define (line 5): getObject",
            "flag: " + Samples.NATIVE,
            "It is malformed.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"r.txt", "r.json", "r.html", "r.sarif"})
  void theOrderOfArrivalDoesNotShow(String name) throws IOException {
    Report report = everything();
    Run run = report.run();
    Report backwards =
        new Report(
            reversed(report.inputs()),
            reversed(report.sites()),
            report.failures(),
            new Run(
                run.ids(),
                1,
                run.setup(),
                reversed(run.links()),
                reversed(run.calls()),
                run.unwatched(),
                run.permit(),
                run.unusedPermit(),
                run.folded()));

    assertThat(written(backwards, folder.resolve(name)))
        .isEqualTo(written(report, folder.resolve(name)));
  }

  private JsonNode parsed(String name) throws IOException {
    return JsonMapper.shared().readTree(written(everything(), folder.resolve(name)));
  }

  private static <T> List<T> reversed(List<T> list) {
    List<T> copy = new ArrayList<>(list);
    Collections.reverse(copy);
    return copy;
  }
}
