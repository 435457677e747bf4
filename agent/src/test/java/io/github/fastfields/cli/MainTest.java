package io.github.fastfields.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;

class MainTest {
  private final StringWriter out = new StringWriter();
  private final StringWriter err = new StringWriter();
  @TempDir Path home;

  @BeforeEach
  void makeInputs() throws IOException {
    Files.createDirectory(home.resolve("classes"));
    Files.writeString(home.resolve("file"), "text");
  }

  /** A word that starts with {@code ./} is a path in this test's folder. */
  private int run(String words) {
    CommandLine commandLine =
        Main.commandLine().setOut(new PrintWriter(out)).setErr(new PrintWriter(err));
    return Main.run(
        commandLine,
        Stream.of(words.split(" "))
            .filter(word -> !word.isEmpty())
            .map(word -> word.startsWith("./") ? home + word.substring(1) : word)
            .toArray(String[]::new));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          scn ./classes                             | 2 | did you mean scan?
          scan                                      | 2 | PATH
          scan --reprot r.json ./classes            | 2 | did you mean --report?
          scan --report ./r.pdf ./classes           | 2 | .html
          scan --rules unsave ./classes             | 2 | valid rules are
          rewrite ./classes                         | 2 | --out
          rewrite --out= ./classes                  | 2 | the path is empty
          rewrite --out ./classes/out ./classes     | 2 | inside the input
          attach me                                 | 2 | not a process id
          scan ./none.jar                           | 3 | none.jar: cannot be read
          scan ./file                               | 3 | not a zip archive
          scan ./classes/*.jar                      | 3 | no file matches
          scan -cp ./none ./classes                 | 3 | check --class-path
          rewrite --out ./file/out ./classes        | 3 | it is a file
          rewrite -o ./o --report ./file/r.json ./classes | 3 | r.json
          check --baseline ./none.json ./classes    | 3 | none.json
          check --baseline ./file ./classes         | 3 | file
          scan --source-root ./none ./classes       | 3 | check --source-root
          merge --report ./r.html ./file            | 3 | file': it is not valid JSON
          merge ./none.json                         | 3 | none.json': no such file
          merge ./classes                           | 3 | it has no .json file
          merge --report ./r.json ./r.json          | 2 | write the result elsewhere
          """)
  void aMistakeGetsOneLineAndItsExitCodeAndLeavesNothing(String words, int exit, String cause) {
    assertThat(run(words)).isEqualTo(exit);

    assertThat(err.toString()).hasLineCount(1).startsWith("fastfields: ").contains(cause);
    assertThat(out.toString()).isEmpty();
    assertThat(home.toFile().list()).containsOnly("classes", "file");
  }

  @Test
  void noCommandGetsTheUsage() {
    assertThat(run("")).isEqualTo(Main.WRONG_USAGE);
    assertThat(err.toString()).contains("scan", "rewrite", "check", "attach", "Exit codes");
  }

  @ParameterizedTest
  @ValueSource(strings = {"scan", "rewrite", "check", "merge", "attach"})
  void everyCommandHasHelp(String command) {
    assertThat(run(command + " --help")).isZero();
    assertThat(out.toString()).startsWith("Usage: fastfields " + command);
  }

  @Test
  void theManualNamesEveryOption() throws IOException {
    String manual = Files.readString(Path.of("../docs/command-line.md"));
    for (CommandLine command : Main.commandLine().getSubcommands().values()) {
      assertThat(command.getCommandSpec().options())
          .allSatisfy(option -> assertThat(manual).contains("`" + option.longestName()));
    }
  }

  @Test
  void aScanEndsWithWhereItsReportsAre() {
    assertThat(run("scan ./classes --report ./r.json --report ./new/r.html")).isZero();

    assertThat(out.toString().lines().toList())
        .endsWith("Report: " + home.resolve("r.json"), "Report: " + home.resolve("new/r.html"));
    assertThat(home.resolve("new/r.html")).isNotEmptyFile();
  }

  @Test
  void mergeTakesFilesAndFoldersAndReadsEachFileOnce() {
    run("scan ./classes --report ./all/a.json --report ./all/b.json --report ./all/c.sarif.json");

    assertThat(run("merge --report ./r.txt ./all ./all/a.json")).isZero();
    assertThat(out.toString()).contains("Merged 2 reports.");
    assertThat(home.resolve("r.txt")).isNotEmptyFile();
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void anArgumentFileMayStartWithAByteOrderMark(String charset) throws IOException {
    String folder = home.toString().replace('\\', '/');
    String text =
        "\ufeff" + folder + "/classes\r\n# a comment\r\n--report '" + folder + "/r 1.txt'";
    Path file = Files.write(home.resolve("args"), text.getBytes(charset));

    assertThat(run("scan @" + file)).isZero();
    assertThat(home.resolve("r 1.txt")).isNotEmptyFile();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          c#/app.jar # a comment            | c#/app.jar
          o'brien/app.jar d'arcy.jar        | o'brien/app.jar,d'arcy.jar
          --report="a b.txt" x              | --report=a b.txt,x
          --report='a #1.txt'               | --report=a #1.txt
          "o'brien's app.jar" 'say "a"'     | o'brien's app.jar,say "a"
          my" "app.jar ""                   | `my app.jar,`
          C:\\new "C:\\new folder" "a\\\\b\\"" | C:\\new,C:\\new folder,a\\b"
          @@scope/app.jar                   | @scope/app.jar
          """)
  void anArgumentFileHoldsPathsAsPeopleWriteThem(String line, String words) throws IOException {
    Path file = Files.writeString(home.resolve("args"), line);

    assertThat(ArgumentFiles.expand("@" + file)).containsExactly(words.split(",", -1));
  }

  @Test
  void anArgumentFileMayHoldALongClassPathAndNameAnother() throws IOException {
    String classPath = "my lib/a.jar:".repeat(20_000);
    Path inner = Files.writeString(home.resolve("inner"), '"' + classPath + '"');
    Path outer = Files.writeString(home.resolve("outer"), "-cp '@" + inner + "'");

    assertThat(ArgumentFiles.expand("@" + outer)).containsExactly("-cp", classPath);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "my app.jar    | 2 | the quote in "my app.jar is never closed
          caf\u00e9.jar   | 3 | it is not in UTF-8
          '@SELF'        | 2 | names itself
          '@SELF-2'      | 3 | args-2: cannot be read
          """)
  void aWrongArgumentFileIsNamedWithTheCause(String line, int exit, String cause)
      throws IOException {
    Path file = home.resolve("args");
    Files.writeString(file, line.replace("SELF", file.toString()), ISO_8859_1);

    assertThat(run("scan @" + file)).isEqualTo(exit);
    assertThat(err.toString()).hasLineCount(1).contains("@" + file, cause);
  }

  @Test
  void aFolderWithoutCodeIsPointedOut() {
    assertThat(run("check ./classes")).isZero();

    assertThat(err.toString()).hasLineCount(1).contains("warning", "has no classes or jars");
  }

  @Test
  void aRewriteEndsWithItsOwnCommandAndNotTheAgents() throws IOException {
    Files.writeString(home.resolve("classes/Broken.class"), "text");

    assertThat(run("rewrite --out ./out ./classes")).isZero();

    assertThat(err.toString()).isEmpty();
    assertThat(out.toString()).contains("Broken").doesNotContain("-javaagent");
    assertThat(out.toString().lines().toList()).last().asString().startsWith("  java -cp ");
  }

  @Test
  void aCheckThatWouldNotLookForUnsafeIsRefused() {
    assertThat(run("check --rules fence ./classes")).isEqualTo(2);
    assertThat(err.toString()).contains("without the rule 'unsafe'");
  }

  @Test
  void aCheckFailsUntilTheBaselineAcceptsWhatItFound() throws IOException {
    Files.writeString(home.resolve("classes/Broken.class"), "text");

    assertThat(run("check --report ./known.json ./classes")).isEqualTo(Main.FOUND);
    assertThat(out.toString()).contains("Broken");
    assertThat(run("check --baseline ./known.json ./classes")).isZero();

    Files.writeString(home.resolve("classes/Another.class"), "text");
    assertThat(run("check --baseline ./known.json --report ./known.json ./classes"))
        .isEqualTo(Main.FOUND);
  }

  @Test
  void mergeNeverReplacesAReportInAFolderThatItReads() throws IOException {
    run("scan ./classes --report ./all/a.json");
    String scan = Files.readString(home.resolve("all/a.json"));

    assertThat(run("merge --report ./all/a.json ./all")).isEqualTo(Main.WRONG_USAGE);
    assertThat(home.resolve("all/a.json")).hasContent(scan);
  }

  @Test
  void aReportOverAFileOfTheUsersIsWrongUsage() throws IOException {
    Path notes = Files.writeString(home.resolve("notes.txt"), "mine");

    assertThat(run("scan --report ./notes.txt ./classes")).isEqualTo(Main.WRONG_USAGE);
    assertThat(notes).hasContent("mine");
  }

  @Test
  void embedChecksTheSyntaxOfItsOptionsAndLeavesTheirPathsAlone() {
    String paths = "report=" + home.resolve("file/r.html") + ",dump=" + home.resolve("dump");

    run("embed -o ./new.jar ./classes --options " + paths);
    assertThat(err.toString()).as("the first mistake").contains("is a folder; name a jar");
    assertThat(home.resolve("dump")).doesNotExist();

    run("embed -o ./new.jar ./classes --options report=r.pdf");
    assertThat(err.toString()).contains("must end in");
  }

  @Test
  void aReportMadeWithoutTheUnsafeRuleSaysSoEvenOnceMerged() {
    run("scan --rules type-check --report ./r.json ./classes");

    assertThat(run("merge --report ./r.txt --report ./r.html --report ./r.sarif ./r.json"))
        .isZero();
    assertThat(home.resolve("r.txt"))
        .content()
        .contains("Needs a run: the rule 'unsafe' was off")
        .doesNotContain("no Unsafe", "no call");
  }
}
