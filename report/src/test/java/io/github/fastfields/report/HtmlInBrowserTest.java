package io.github.fastfields.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

@EnabledIf(
    value = "io.github.fastfields.report.Chromium#isInstalled",
    disabledReason = "chromium and chromedriver are not on the PATH")
class HtmlInBrowserTest {
  /** The lowest WCAG contrast between any text and the nearest opaque background. */
  private static final String LOWEST_CONTRAST =
      """
      const luminance = colour => colour.match(/[\\d.]+/g).slice(0, 3).map(part => part / 255)
        .map(c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4)
        .reduce((sum, c, i) => sum + c * [0.2126, 0.7152, 0.0722][i], 0.05);
      const behind = node => getComputedStyle(node).backgroundColor.startsWith("rgb(")
        ? getComputedStyle(node).backgroundColor : behind(node.parentElement);
      return Math.min(...[...document.querySelectorAll("main *")]
        .filter(node => [...node.childNodes].some(child => child.data?.trim()))
        .map(node => luminance(getComputedStyle(node).color) / luminance(behind(node)))
        .map(ratio => Math.max(ratio, 1 / ratio)));
      """;

  private static ChromeDriver browser;

  @TempDir Path folder;

  @BeforeAll
  static void startBrowser() {
    browser = Chromium.start();
  }

  @AfterAll
  static void quitBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @BeforeEach
  void useAWideWindow() {
    resize(1280);
  }

  /** A script error or a blocked outside resource would be logged here. */
  @AfterEach
  void theConsoleIsEmpty() {
    assertThat(browser.manage().logs().get("browser").getAll()).isEmpty();
  }

  @Test
  void showsTheVerdictThenTheJarsThenTheSites() throws IOException {
    open(Samples.everything());

    assertThat(text("main"))
        .containsSubsequence(
            "Not ready for deny: 2 jars need the agent's default mode.",
            "buffers-2.0.jar",
            "org.q:queues:1.0",
            "1 direct \u00b7 1 linked \u00b7 1 other",
            "Java has no equivalent.",
            "Callers through the safety net",
            "6 sites",
            "U.getInt(this, STATE)",
            "java.lang.Object[], q.Queue.head");
    assertThat(all(".bar .linked")).hasSize(3).allMatch(part -> part.getSize().getWidth() > 50);
    assertThat(all("[src], link, [href]:not([href^='#'])")).isEmpty();
  }

  @Test
  void searchesFiltersAndSortsFromTheKeyboard() throws IOException {
    open(Samples.everything());

    press("/", "QUEUE getint");
    assertThat(places()).containsExactly("Queue.read");

    press("-nothing");
    assertThat(text("#sites")).contains("0 of 6 sites", "No site matches.");

    tabTo("Clear");
    press(Keys.ENTER);
    tabTo("Outcome");
    press(Keys.ENTER);
    assertThat(places()).hasSize(6).startsWith("Queue.read", "Raw.write");
    press(Keys.SPACE);
    assertThat(places()).endsWith("Queue.read");
    assertThat(text("th[aria-sort=descending]")).isEqualTo("Outcome");

    press("/", Keys.TAB, Keys.TAB, "fence");
    assertThat(places()).containsExactly("Fenced.sync");
    press(Keys.HOME, Keys.TAB, "in");
    assertThat(places()).containsExactly("Buffer.access", "Raw.write");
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
    all("#jars .more").get(0).sendKeys(Keys.ENTER);
    assertThat(all(".jar")).hasSize(150);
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
    assertThat(places()).containsExactly(name + "." + name);
    assertThat(text(".jar small")).isEqualTo(name);
  }

  @ParameterizedTest
  @ValueSource(ints = {320, 700, 920})
  void longNamesNeverScrollSideways(int width) throws IOException {
    resize(width);
    open(Samples.named("VeryLong".repeat(40)));

    assertThat((Long) browser.executeScript("return document.documentElement.scrollWidth"))
        .isLessThanOrEqualTo(width);
  }

  @Test
  void textIsLegibleInLightAndDark() throws IOException {
    open(Samples.everything());

    assertThat(legibleBackground("dark")).isNotEqualTo(legibleBackground("light"));
  }

  @Test
  void anEmptyReportIsJustItsVerdict() throws IOException {
    open(Samples.scan());

    assertThat(text("main")).contains("Ready for deny").doesNotContain("Jars", "Sites");
  }

  @Test
  void withoutScriptsTheSummaryShows() throws IOException {
    browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", true));
    try {
      open(Samples.named("<b>&lt;"));
    } finally {
      browser.executeCdpCommand("Emulation.setScriptExecutionDisabled", Map.of("value", false));
    }

    assertThat(text("#fallback")).contains("Not ready for deny", "<b>&lt;");
  }

  private Path open(Report report) throws IOException {
    Path file = folder.resolve("report.html");
    Reports.write(report, file);
    browser.get(file.toUri().toString());
    return file;
  }

  private static String legibleBackground(String scheme) {
    Map<String, String> feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
    assertThat((Double) browser.executeScript(LOWEST_CONTRAST)).as(scheme).isGreaterThan(4.5);
    return all("body").get(0).getCssValue("background-color");
  }

  private static void resize(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
  }

  private static void press(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  private static void tabTo(String label) {
    for (int i = 0; i < 20 && !browser.switchTo().activeElement().getText().equals(label); i++) {
      press(Keys.TAB);
    }
    assertThat(browser.switchTo().activeElement().getText()).isEqualTo(label);
  }

  private static List<String> places() {
    return all("#rows td:first-child div").stream().map(WebElement::getText).toList();
  }

  private static String text(String selector) {
    return browser.findElement(By.cssSelector(selector)).getText();
  }

  private static List<WebElement> all(String selector) {
    return browser.findElements(By.cssSelector(selector));
  }
}
