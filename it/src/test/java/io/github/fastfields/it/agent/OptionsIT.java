package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_25;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.Cleans;
import io.github.fastfields.it.agent.programs.Counter;
import io.github.fastfields.it.agent.programs.Indirect;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OptionsIT {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "JDK_17 | reprot=r.json        | unknown option 'reprot'; valid options are report=FILE",
        "JDK_25 | verbose              | option 'verbose' needs a value",
        "JDK_25 | excludes=a.*,strict  | option 'strict' needs a value",
        "JDK_25 | strict=yes           | strict must be true or false, not 'yes'",
        "JDK_25 | rules=unsafe:fences  | unknown rule 'fences'; valid rules are unsafe, fence",
        "JDK_25 | strict=true,permit=invoke-cleaners | unknown cause 'invoke-cleaners' in permit=; permit= takes",
        "JDK_25 | strict=true,permit=cleaner@a.B | the causes are wide-or-misaligned-atomic, ",
        "JDK_25 | strict=true,permit=ill-typed@ | needs one class pattern after @",
        "JDK_17 | permit=invoke-cleaner | permit= needs strict=true",
        "JDK_25 | strict=true,link=false | cannot go with link=false",
        "JDK_25 | report=r.xml         | .json",
        "JDK_25 | report=pom.xml/r.json | pom.xml",
        "JDK_25 | dump=pom.xml         | give dump= a writable folder"
      })
  void aWrongOptionStopsStartUpWithOneLine(Jdk jdk, String options, String told) throws Exception {
    Output output = Jvm.on(jdk).agent(options).run(Counter.class);
    assertThat(output.exit()).isEqualTo(2);
    assertThat(output.out()).isEmpty();
    assertThat(output.err().lines())
        .singleElement()
        .asString()
        .startsWith("fastfields: ")
        .contains(told);
  }

  public static final class Hello {
    public static void main(String[] args) {
      System.out.println("hello");
    }
  }

  @Test
  void aSecurityManagerThatRefusesTheAgentGetsOneLineToo() throws Exception {
    Jvm jvm = Jvm.on(Jdk.JDK_17).flags("-Djava.security.manager");
    assertThat(jvm.agent().run(Hello.class).out()).as("with no options").isEqualTo("hello\n");

    jvm = Jvm.on(Jdk.JDK_17).flags("-Djava.security.manager");
    Output output = jvm.agent("strict=true").run(Hello.class);
    assertThat(output.exit()).isEqualTo(2);
    assertThat(output.err().lines().filter(line -> !line.startsWith("WARNING")))
        .singleElement()
        .asString()
        .contains("grant fastfields.jar java.security.AllPermission");
  }

  @ParameterizedTest
  @EnumSource
  void verboseSummarisesInOneParagraph(Jdk jdk) throws Exception {
    Output output = Jvm.on(jdk).deny().agent("verbose=true").run(Counter.class);
    assertThat(output.out()).isEqualTo("42\n");
    assertThat(output.err().lines()).singleElement().asString().contains("3 rewritten");
  }

  @Test
  void pathsMayHaveSpacesCommasATildeAndTheProcessId() throws Exception {
    Jvm jvm = Jvm.on(JDK_25).flags("-Duser.home=" + folder);
    jvm.agent("report=~/my reports/a,b-%p.json", "strict=false").run(Counter.class).silently();
    try (Stream<Path> files = Files.list(folder.resolve("my reports"))) {
      assertThat(files.map(file -> file.getFileName().toString()))
          .singleElement()
          .asString()
          .matches("a,b-[0-9]+\\.json");
    }
  }

  @Test
  void twoAgentsActAsOneAndEachWritesItsReport() throws Exception {
    Path first = folder.resolve("first.json");
    Path second = folder.resolve("second.json");
    Path copy = Files.copy(Jvm.FASTFIELDS_JAR, folder.resolve("a copy.jar"));
    ProcessBuilder command =
        Jvm.on(JDK_25)
            .deny()
            .flags("-javaagent:" + copy + "=report=" + second)
            .command(Counter.class);
    String inherited = "-javaagent:" + Jvm.FASTFIELDS_JAR + "=report=" + first;
    command.environment().put("JAVA_TOOL_OPTIONS", '"' + inherited + '"');
    Output output = Output.of(command);
    assertThat(output.out()).isEqualTo("42\n");
    assertThat(output.err().lines()).singleElement().asString().startsWith("Picked up");
    assertThat(JsonReport.read(first).outcomes("unsafe", "")).hasSize(3).doesNotContain("kept");
    assertThat(second).hasSameTextualContentAs(first);
  }

  @Test
  void theLaterAgentCanAskForStrict() throws Exception {
    Output output = Jvm.on(JDK_25).deny().agent().agent("strict=true").run(Cleans.class);
    assertThat(output.out()).doesNotContain("freed");
    assertThat(output.err()).contains("permit=invoke-cleaner@");
  }

  @Test
  void theLaterAgentCanAskForAReport() throws Exception {
    Path file = folder.resolve("report.json");
    Jvm.on(JDK_25).deny().agent().agent("report=" + file).run(Indirect.class, "1").silently();
    assertThat(JsonReport.read(file).netCalls()).hasSize(3);
  }
}
