package io.github.fastfields.maven;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArgLineTest {
  @Test
  void putsTheAgentBeforeWhatIsThere() {
    assertThat(ArgLine.withAgent("", "/a.jar", "x=1")).isEqualTo("-javaagent:/a.jar=x=1");
    assertThat(ArgLine.withAgent("-javaagent:/cover.jar=y -Da='b  c'", "/a.jar", "x=1"))
        .isEqualTo("-javaagent:/a.jar=x=1 -javaagent:/cover.jar=y -Da='b  c'");
  }

  @Test
  void quotesSpacesAndApostrophes() {
    assertThat(ArgLine.withAgent("", "C:\\My Jars\\a.jar", "x=1"))
        .isEqualTo("\"-javaagent:C:\\My Jars\\a.jar=x=1\"");
    assertThat(ArgLine.withAgent("", "/a.jar", "x=o'c")).isEqualTo("\"-javaagent:/a.jar=x=o'c\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"x=1", "x=a b", "x=o'c", "x=\"q\""})
  void replacesTheAgentOfAnEarlierExecution(String earlier) {
    String line = ArgLine.withAgent("-Xmx1g", "/a.jar", earlier) + " -ea";

    assertThat(ArgLine.withAgent(line, "/a.jar", "x=2"))
        .isEqualTo("-javaagent:/a.jar=x=2 -Xmx1g -ea");
  }

  @Test
  void refusesAPathThatTheJvmWouldCutShort() {
    assertThatThrownBy(() -> ArgLine.withAgent("", "/label=linux/a.jar", ""))
        .hasMessageContaining("without '='");
  }
}
