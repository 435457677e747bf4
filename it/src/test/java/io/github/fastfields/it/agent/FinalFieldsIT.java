package io.github.fastfields.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.FinalFields;
import io.github.fastfields.it.subject.BuildTime;
import io.github.fastfields.it.support.InstalledJdk;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** From JDK 26 on, a write to a final field needs what reflection would need, and never warns. */
class FinalFieldsIT {
  private static final String FLAG = "--enable-final-field-mutation=ALL-UNNAMED";
  private static final String OPENS = "--add-opens=java.base/java.time=ALL-UNNAMED";

  @TempDir Path folder;

  private static Jvm restricting(String... flags) {
    return Jvm.on(InstalledJdk.from(26)).deny().flags(flags);
  }

  private Output run(Jvm jvm, boolean rewritten, String... arguments) throws Exception {
    Output output =
        rewritten
            ? BuildTime.run(jvm, folder, FinalFields.class, arguments)
            : jvm.agent("strict=true").run(FinalFields.class, arguments);
    assertThat(output.err()).doesNotContain("WARNING");
    return output;
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theFlagDecides(boolean rewritten) throws Exception {
    String allow = "--illegal-final-field-mutation=allow";
    assertThat(run(restricting(FLAG), rewritten).silently()).isEqualTo("wrote 0\n");
    assertThat(run(restricting(allow), rewritten).silently()).isEqualTo("wrote 0\n");
    assertThat(run(restricting(allow, "--illegal-final-field-mutation=warn"), rewritten).out())
        .contains("final-field-write", "Pass " + FLAG);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFieldOfTheJdkNeedsItsPackageOpenedToo(boolean rewritten) throws Exception {
    assertThat(run(restricting(FLAG, OPENS), rewritten, "jdk").silently()).isEqualTo("wrote 0\n");
    assertThat(run(restricting(FLAG), rewritten, "jdk").out()).contains(OPENS);
  }

  @Test
  void theDefaultModeNeedsNoFlag() throws Exception {
    assertThat(restricting().agent("link=true").run(FinalFields.class).silently())
        .isEqualTo("wrote 0\n");
  }

  @Test
  void aReportOnAnEarlierJdkSaysWhatWillBeNeeded() throws Exception {
    Path file = folder.resolve("report.txt");
    Jvm.on(Jdk.JDK_17).agent("report=" + file).run(FinalFields.class, "jdk").silently();
    assertThat(Files.readString(file)).contains(FLAG, OPENS);
  }
}
