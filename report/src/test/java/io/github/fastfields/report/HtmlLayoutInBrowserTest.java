package io.github.fastfields.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.model.Input;
import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How the page looks: its colours, on a narrow screen, and on paper. */
@EnabledIf(
    value = "io.github.fastfields.report.Chromium#isInstalled",
    disabledReason = "chromium and chromedriver are not on the PATH")
class HtmlLayoutInBrowserTest extends ReportInBrowser {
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

  @Test
  void theColourFollowsTheState() throws IOException {
    Set<String> stripes = new HashSet<>();
    for (Report report :
        List.of(
            Samples.everything(),
            Samples.scan(Samples.linked("a.jar", "a.A", 1, "getInt")),
            Samples.permitted(),
            Samples.scan(Samples.direct("a.jar", "a.A", 1)))) {
      open(report);
      String stripe = all("#verdict").get(0).getCssValue("border-left-color");
      assertThat(all(".jar .badge").get(0).getCssValue("color")).isEqualTo(stripe);
      stripes.add(stripe);
    }

    assertThat(stripes).hasSize(4);
  }

  @Test
  void printingUnfoldsTheRemedies() throws IOException {
    open(Samples.everything());
    String remedy = "Remedy: the permit= below, or a change in the library. Use a direct buffer.";

    assertThat(text("#findings")).doesNotContain(remedy);
    browser.executeScript(
        "addEventListener('beforeprint', () => window.printed = document.body.innerText)");
    browser.executeCdpCommand("Page.printToPDF", Map.of());
    assertThat((String) browser.executeScript("return printed")).contains(remedy);
    assertThat(text("#findings")).doesNotContain(remedy);
  }

  @Test
  void printingShowsEveryJarFlagAndRow() throws IOException {
    Report large = Samples.large(30, 10);
    List<Input> inputs = new ArrayList<>(large.inputs());
    inputs.add(
        new Input(
            "last.jar", null, List.of("--add-opens=java.base/java.net=ALL-UNNAMED"), List.of()));
    open(new Report(inputs, large.sites(), List.of(), null));

    browser.executeScript(
        "addEventListener('beforeprint', () => window.printed = [jars.innerText, sites.querySelectorAll('tbody tr').length])");
    browser.executeCdpCommand("Page.printToPDF", Map.of("pageRanges", "1"));

    assertThat((String) browser.executeScript("return printed[0]"))
        .contains("last.jar", "java.net");
    assertThat((Long) browser.executeScript("return printed[1]")).isEqualTo(200);
    assertThat(places()).hasSize(100);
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

  private static String legibleBackground(String scheme) {
    Map<String, String> feature = Map.of("name", "prefers-color-scheme", "value", scheme);
    browser.executeCdpCommand("Emulation.setEmulatedMedia", Map.of("features", List.of(feature)));
    assertThat((Double) browser.executeScript(LOWEST_CONTRAST)).as(scheme).isGreaterThan(4.5);
    return all("body").get(0).getCssValue("background-color");
  }
}
