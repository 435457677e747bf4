package io.github.fastfields.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.report.text.Shell;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class TerminalTest {
  @Test
  void progressShowsOnlyOnceARunIsLongAndIsThenWipedOut() {
    StringWriter terminal = new StringWriter();
    AtomicLong clock = new AtomicLong();

    try (ProgressLine line = new ProgressLine(new PrintWriter(terminal), clock::get)) {
      line.starting("early.jar", 0, 3);
      clock.set(Duration.ofSeconds(1).toNanos());
      line.starting("x".repeat(200) + "/late\n.jar", 1, 3);
      line.starting("soon-after.jar", 2, 3);
    }

    assertThat(terminal.toString())
        .isEqualTo("\r[2/3] " + "x".repeat(63) + "/late?.jar\r\r" + " ".repeat(79) + "\r");
  }

  @Test
  @DisabledOnOs(OS.WINDOWS)
  void namesInACommandStayText() {
    assertThat(Shell.command(List.of("java", "@out/a.args", "my app", "it's", "$(x)\n")))
        .isEqualTo("java @out/a.args 'my app' 'it'\\''s' '$(x)?'");
  }
}
