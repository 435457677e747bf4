package io.github.fastfields.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.model.Report;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.interactions.Actions;

/** Opens a report in Chromium, and reads and works the page for the tests that extend it. */
@Tag("long")
abstract class ReportInBrowser {
  static ChromeDriver browser;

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

  Path open(Report report) throws IOException {
    Path file = folder.resolve("report.html");
    Reports.write(report, file);
    browser.get(file.toUri().toString());
    return file;
  }

  static boolean isOnScreen(WebElement element) {
    String script =
        "const box = arguments[0].getBoundingClientRect(); return box.top > -1 && box.bottom <= innerHeight";
    return (Boolean) browser.executeScript(script, element);
  }

  static void choose(String outcome) {
    all("#outcome option").stream()
        .filter(option -> option.getText().equals(outcome))
        .findFirst()
        .orElseThrow()
        .click();
  }

  static void resize(int width) {
    browser.executeCdpCommand(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 800, "deviceScaleFactor", 1, "mobile", false));
  }

  static void press(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  static void tabTo(String label) {
    for (int i = 0; i < 40 && !browser.switchTo().activeElement().getText().equals(label); i++) {
      press(Keys.TAB);
    }
    assertThat(browser.switchTo().activeElement().getText()).isEqualTo(label);
  }

  static List<String> places() {
    return all("#rows td:first-child div").stream().map(WebElement::getText).toList();
  }

  static String text(String selector) {
    return browser.findElement(By.cssSelector(selector)).getText();
  }

  static List<WebElement> all(String selector) {
    return browser.findElements(By.cssSelector(selector));
  }
}
