package io.github.fastfields.maven;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;

class EclipseMappingTest {
  /** Eclipse marks a POM with an error for each bound goal that the mapping lacks. */
  @Test
  void namesEveryGoalButHelp() throws Exception {
    List<String> goals =
        goalsIn("maven/plugin.xml").stream().filter(goal -> !goal.equals("help")).toList();

    assertThat(goalsIn("m2e/lifecycle-mapping-metadata.xml"))
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(goals);
  }

  private static List<String> goalsIn(String name) throws Exception {
    NodeList goals =
        DocumentBuilderFactory.newInstance()
            .newDocumentBuilder()
            .parse(Path.of("target/classes/META-INF", name).toFile())
            .getElementsByTagName("goal");
    return IntStream.range(0, goals.getLength())
        .mapToObj(goals::item)
        // The goal help has a parameter of that name.
        .filter(goal -> !goal.getParentNode().getNodeName().equals("configuration"))
        .map(Node::getTextContent)
        .toList();
  }
}
