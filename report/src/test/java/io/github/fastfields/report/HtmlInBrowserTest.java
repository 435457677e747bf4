package io.github.fastfields.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.model.Call;
import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import io.github.fastfields.report.model.State;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

@EnabledIf(
    value = "io.github.fastfields.report.Chromium#isInstalled",
    disabledReason = "chromium and chromedriver are not on the PATH")
class HtmlInBrowserTest extends ReportInBrowser {
  @Test
  void showsTheVerdictThenTheJarsThenTheSites() throws IOException {
    open(Samples.everything());

    assertThat(text("main"))
        .containsSubsequence(
            "Needs a fix: supported API cannot replace Unsafe in 1 jar.",
            "2 jars to fix",
            "buffers-2.0.jar",
            "org.q:queues:1.0",
            "2 rewritten \u00b7 1 other",
            "Java has no equivalent.",
            "Uses of the last resort",
            "6 sites",
            "U.getInt(this, STATE)",
            "java.lang.Object[], q.Queue.head");
    assertThat(text("#command")).startsWith("java -javaagent:");
    assertThat(all(".bar .rewritten")).hasSize(3).allMatch(part -> part.getSize().getWidth() > 50);
    assertThat(all("[src], link, [href]:not([href^='#'])")).isEmpty();
  }

  @Test
  void searchesFiltersAndSortsFromTheKeyboard() throws IOException {
    open(Samples.everything());

    press("/", "QUEUE getint");
    assertThat(places()).containsExactly("Queue.read");

    press("-nothing");
    assertThat(text("#sites")).contains("0 of 6 sites, 0 of 3 other findings", "Nothing matches.");

    tabTo("Clear");
    press(Keys.ENTER);
    tabTo("Outcome");
    press(Keys.ENTER);
    assertThat(places()).hasSize(9).containsSubsequence("Raw.write", "Queue.read");
    press(Keys.SPACE);
    assertThat(places()).containsSubsequence("Queue.read", "Raw.write");
    assertThat(text("th[aria-sort=descending]")).isEqualTo("Outcome");

    press("/", Keys.TAB, Keys.TAB, "fence");
    assertThat(places()).containsExactly("Fenced.sync");
    press(Keys.HOME, Keys.TAB, "needs a f");
    assertThat(places()).containsExactly("Buffer.access", "Broken");
  }

  /** Ten jars with one finding each that is no site, and many flags. */
  private static Report tenJarsToFix() {
    List<String> opens =
        List.of(
            "--add-opens=java.base/java.io=ALL-UNNAMED",
            "--add-opens=java.base/java.net=ALL-UNNAMED");
    List<Input> inputs = new ArrayList<>(Samples.large(146, 0).inputs());
    for (int i = 0; i < 10; i++) {
      inputs.add(
          new Input(
              "blocking-" + i + ".jar",
              null,
              opens,
              List.of(new Input.Notice("b.Type" + i, Samples.REFLECTION))));
    }
    return new Report(inputs, List.of(), List.of(), null);
  }

  @Test
  void theFirstScreenHasEveryJarToFixWithItsActionAndFlagsAreFolded() throws IOException {
    open(tenJarsToFix());

    assertThat(all("#actions li > span"))
        .hasSize(10)
        .allMatch(ReportInBrowser::isOnScreen)
        .allMatch(action -> action.getText().equals(Samples.REFLECTION.remedy()));
    assertThat(text("#actions h2")).isEqualTo("10 jars to fix:");
    assertThat(text("#jars")).contains("2 --add-opens flags").doesNotContain("java.net");
  }

  @Test
  void flagsAndPermitsCanBeCopied() throws IOException {
    open(Samples.everything());
    browser.executeScript(
        "window.copied = []; navigator.clipboard.writeText = async text => copied.push(text)");

    all("#verdict .copy").forEach(WebElement::click);

    assertThat((List<?>) browser.executeScript("return copied"))
        .map(String::valueOf)
        .contains(Samples.NATIVE, "permit=wide-atomic@b.Buffer")
        .anyMatch(
            command -> command.startsWith("java -javaagent:") && command.endsWith("ALL-UNNAMED "));
    assertThat(text("#permit .copy")).isEqualTo("Copied");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          WARNING: sun.misc.Unsafe::getInt has been called by a.Seq$1 (file:/my%20lib/a.jar) | 7 105
          WARNING: sun.misc.Unsafe::getInt called by a.Seq$1 (jar:nested:/app.jar/!lib/b.jar!/) | 3
          WARNING: A terminally deprecated method in sun.misc.Unsafe has been called WARNING: sun.misc.Unsafe::putInt has been called by a.Seq$1 (file:/lib/a.jar) WARNING: Please consider reporting this to the maintainers of class a.Seq$1 WARNING: sun.misc.Unsafe::putInt will be removed in a future release | 8
          WARNING: Please consider reporting this to the maintainers of class a.Other | 9
          WARNING: sun.misc.Unsafe::putInt will be removed in a future release | 8
          WARNING: sun.misc.Unsafe::getLong has been called by b.ByReflection (file:/lib/b.jar) | 3
          java.lang.UnsupportedOperationException: Unsafe.getInt on a.Other.x (4 bytes at 12) in a.Seq$1.access (line 105) of /lib/a.jar has no supported equivalent | 105
          """)
  void aPastedWarningOrExceptionFindsItsSites(String message, String lines) throws IOException {
    open(
        Samples.scan(
            Samples.linked("lib/a.jar", "a.Seq$1", 7, "getInt"),
            Samples.linked("lib/a.jar", "a.Seq$1", 105, "getInt"),
            Samples.linked("lib/a.jar", "a.Seq$1", 8, "putInt"),
            Samples.linked("lib/a.jar", "a.Other", 9, "getInt"),
            Samples.linked("lib/b.jar", "a.Seq$1", 3, "getInt")));

    press("/");
    browser.executeCdpCommand("Input.insertText", Map.of("text", message));

    assertThat(all("#rows td:first-child"))
        .map(cell -> cell.getText().replaceAll("(?s).*:", ""))
        .containsExactly(lines.split(" "));
  }

  @Test
  void noFilterHidesASearchUnnoticedAndTheFocusStaysInSight() throws IOException {
    open(Samples.large(6, 300));
    all(".jar button").get(0).click();
    press("library5.internal.concurrent.Type7x");
    assertThat(places()).containsExactly("Type7x.read");

    choose("kept");
    assertThat(text("#unfilter")).isEqualTo("Show 1 more that the filters hide");
    assertThat(isOnScreen(browser.switchTo().activeElement())).isTrue();
    all("#unfilter").get(0).click();
    assertThat(places()).containsExactly("Type7x.read");
    assertThat(browser.switchTo().activeElement())
        .isEqualTo(all("#search").get(0))
        .matches(ReportInBrowser::isOnScreen);
  }

  @Test
  void theLastResortsIncludeBuffersFreedByReflection() throws IOException {
    open(
        Samples.jvm()
            .calls(
                Samples.withoutSite("a.A", "ill-typed", false),
                Samples.indirect("b.jar", "b.B", "free", 1, "invokeCleaner", 3, Call.End.ON_UNSAFE))
            .report());

    assertThat(text("#events summary")).isEqualTo("2Uses of the last resort");
  }

  @Test
  void filterAndSearchFindWhatIsNoSite() throws IOException {
    open(tenJarsToFix());

    choose("needs a fix");
    assertThat(places()).hasSize(10);
    all("#search").get(0).sendKeys("type7");
    assertThat(places()).containsExactly("Type7");
    all("#actions li .link").get(3).click();
    assertThat(places()).containsExactly("Type3");
  }

  @Test
  void theOutcomeFilterCountsAsTheTotalsDo() throws IOException {
    open(Samples.everything());

    assertThat(text("#totals")).contains("1 kept; 1 site of other rules");
    choose("kept");
    assertThat(places()).containsExactly("Raw.write");
    choose("other rules");
    assertThat(places()).containsExactly("Fenced.sync");
  }

  @ParameterizedTest
  @CsvSource({
    "at a.Seq$1.access(Source.java:105), 105",
    "'  at app//a.Seq$1.access(Source.java:105)', 105",
    "at loader/mod@1.0/a.Seq$1.access(Source.java:105) ~[seq-1.0.jar:1.0], 105",
    "at a.Seq$1.access(Unknown Source), 7",
    "at a.Seq$1.access(Source.java:9999), 7"
  })
  void aPastedFrameFindsItsMethodsSitesTheExactLineFirst(String frame, int first)
      throws IOException {
    open(
        Samples.scan(
            Samples.linked("a.jar", "a.Seq$1", 7, "getInt"),
            Samples.linked("a.jar", "a.Seq$1", 105, "getInt"),
            Samples.direct("a.jar", "a.Seq$1", 8),
            Samples.linked("a.jar", "shaded.a.Seq$1", 105, "getInt")));

    all("#search").get(0).sendKeys(frame);

    assertThat(places()).containsExactly("Seq$1.access", "Seq$1.access");
    assertThat(text("#rows td")).endsWith("Source.java:" + first);
  }

  @Test
  void theViewIsInTheAddressSoThatReloadAndBackWork() throws IOException {
    open(Samples.everything());
    choose("rewritten");
    all("#search").get(0).sendKeys("u.get (x)");
    all("[data-sort=className]").get(0).click();
    all("[data-sort=className]").get(0).click();

    browser.navigate().refresh();
    assertThat(places()).containsExactly("Queue.access", "Memory.access");
    assertThat(all("#search").get(0).getDomProperty("value")).isEqualTo("u.get (x)");
    browser.navigate().back();
    assertThat(places()).containsExactly("Memory.access", "Queue.access");
    browser.navigate().back();
    browser.navigate().back();
    assertThat(places())
        .containsExactly("Buffer.access", "Memory.access", "Queue.read", "Queue.access");
  }

  @Test
  void everyLabelIsDefinedAndTheLegendNeedsNoMouse() throws IOException {
    open(Samples.everything());

    assertThat(text(".legend")).contains("kept as it was");
    assertThat(all("#key dt"))
        .allMatch(ReportInBrowser::isOnScreen)
        .map(WebElement::getText)
        .containsExactly("Unsafe", "supported API", "the agent", "strict=true", "permit=");
    tabTo("More words");
    press(Keys.ENTER);
    assertThat(all("#terms dt"))
        .extracting(WebElement::getText)
        .contains("site", "last resort")
        .containsAll(Stream.of(State.values()).map(State::label).toList());
  }

  @Test
  void eachCallerOfAWrapperIsShownWithItsOwnCause() throws IOException {
    open(Samples.twoCallersOfAWrapper());

    all("#events summary").get(0).click();

    assertThat(all("#events li"))
        .extracting(WebElement::getText)
        .satisfiesExactlyInAnyOrder(
            use -> assertThat(use).contains("from z.Hash.of(Hash.java:2)", "Past the end."),
            use -> assertThat(use).contains("from a.Row.low(Row.java:1)", "Part of a field."));
  }

  @Test
  void aClassLoaderIsNotListedAsAJar() throws IOException {
    open(
        Samples.scan(
            Samples.direct("defined by a.Loader", "a.A", 1), Samples.direct("b.jar", "b.B", 1)));

    assertThat(text("#jars")).contains("b.jar").doesNotContain("a.Loader");
    assertThat(text("#loaders")).contains("defined by a.Loader");
  }

  @Test
  void aJarLeadsToItsSites() throws IOException {
    open(Samples.everything());

    tabTo("memory.jar");
    press(Keys.ENTER);

    assertThat(places()).containsExactly("Memory.access");
  }

  @Test
  void fiftyThousandSitesMakeASmallFileAndASmallDocument() throws IOException {
    Path file = open(Samples.large(150, 500));

    assertThat(text("#count")).isEqualTo("50,000 sites");
    assertThat(Files.size(file)).isLessThan(12_000_000);
    assertThat((Long) browser.executeScript("return document.querySelectorAll('*').length"))
        .isLessThan(5_000);
    all("#following").get(0).sendKeys(Keys.ENTER);
    assertThat(text("#page")).isEqualTo("Page 2 of 500");
    assertThat(isOnScreen(browser.switchTo().activeElement())).isTrue();
    all("#jars .more").get(0).sendKeys(Keys.ENTER);
    assertThat(all(".jar")).hasSize(150);
    all("#jars .fewer").get(0).sendKeys(Keys.ENTER);
    assertThat(all(".jar")).hasSize(10);
    press("/", "library149.internal.concurrent.Type499x.read(Source.java:499)");
    assertThat(places()).containsExactly("Type499x.read");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "</script></pre><img src=x onerror=alert(1)>",
        "<!--<script>\"'&amp;{{data}}$1\\x",
        "__proto__"
      })
  void namesStayText(String name) throws IOException {
    open(Samples.named(name));

    assertThat(all("img")).isEmpty();
    assertThat(all("script")).hasSize(2);
    assertThat(places()).startsWith(name + "." + name);
    assertThat(text(".jar small")).isEqualTo(name);
  }

  @Test
  void anEmptyReportIsJustItsVerdict() throws IOException {
    open(Samples.scan());

    assertThat(text("main")).contains("Ok: no call of Unsafe").doesNotContain("Jars", "Sites");
  }

  @Test
  void withoutScriptsTheSummaryShows() throws IOException {
    browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
    try {
      open(Samples.named("<b>&lt;"));
    } finally {
      browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", false));
    }

    assertThat(text("#fallback")).contains("Needs a fix", "<b>&lt;");
  }
}
