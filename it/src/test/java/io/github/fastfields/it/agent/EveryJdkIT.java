package io.github.fastfields.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.Libraries;
import io.github.fastfields.it.support.InstalledJdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The other tests take the oldest JDK and the newest. This one takes those between them too. */
class EveryJdkIT {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("io.github.fastfields.it.support.InstalledJdk#all")
  void aLibraryIsRewrittenAndPrintsTheSame(InstalledJdk jdk) throws Exception {
    Path file = folder.resolve("report.json");
    Jvm plain = Jvm.on(jdk).libraries("jctools-core").allow();
    Jvm strict = Jvm.on(jdk).libraries("jctools-core").deny().agent("strict=true,report=" + file);

    assertThat(strict.run(Libraries.class, "JcTools").silently())
        .isEqualTo(plain.run(Libraries.class, "JcTools").silently());
    assertThat(JsonReport.read(file).outcomes("unsafe", "org.jctools"))
        .containsOnly("direct", "linked");
  }
}
