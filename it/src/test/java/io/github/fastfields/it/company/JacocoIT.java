package io.github.fastfields.it.company;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jacoco.core.analysis.Analyzer;
import org.jacoco.core.analysis.CoverageBuilder;
import org.jacoco.core.analysis.IClassCoverage;
import org.jacoco.core.analysis.ILine;
import org.jacoco.core.tools.ExecFileLoader;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** JaCoCo's report, made from the original class files, is the same in either order of agents. */
@Tag("long")
class JacocoIT {
  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void coverageIsUnchanged(Jdk jdk) throws Exception {
    List<String> alone = coverageOf(Jvm.on(jdk).allow().flags(jacoco()));
    assertThat(alone).anyMatch(line -> line.matches(".*/Ledger:\\d+ instructions [1-9].*"));

    List<String> jacocoFirst = coverageOf(Shops.strictly(Jvm.on(jdk).flags(jacoco()), folder));
    assertThat(jacocoFirst).as("with JaCoCo first").isEqualTo(alone);
    Shops.assertRewritten(folder);

    List<String> jacocoLast = coverageOf(Shops.strictly(Jvm.on(jdk), folder).flags(jacoco()));
    assertThat(jacocoLast).as("with JaCoCo last").isEqualTo(alone);
    Shops.assertRewritten(folder);
  }

  private String jacoco() {
    Path agent = Jvm.jars("org.jacoco.agent").get(0);
    return "-javaagent:" + agent + "=append=false,destfile=" + folder.resolve("jacoco.exec");
  }

  private List<String> coverageOf(Jvm jvm) throws Exception {
    assertThat(jvm.libraries("jctools-core").run(Shop.class).silently()).isEqualTo(Shop.OUTPUT);
    ExecFileLoader data = new ExecFileLoader();
    data.load(folder.resolve("jacoco.exec").toFile());
    CoverageBuilder coverage = new CoverageBuilder();
    Analyzer analyzer = new Analyzer(data.getExecutionDataStore(), coverage);
    analyzer.analyzeAll(Shops.JCTOOLS.toFile());
    for (byte[] bytes : Shops.entriesOf("", Shops.CLASSES).values()) {
      analyzer.analyzeClass(bytes, "the shop");
    }
    assertThat(coverage.getNoMatchClasses()).as("classes whose id has changed").isEmpty();
    List<String> lines = new ArrayList<>();
    for (IClassCoverage type : coverage.getClasses()) {
      // The map's paths depend on the clock.
      if (!type.getPackageName().endsWith("/maps")) {
        addCoveredLines(type, lines);
      }
    }
    Collections.sort(lines);
    return lines;
  }

  private static void addCoveredLines(IClassCoverage type, List<String> lines) {
    for (int number = type.getFirstLine(); number <= type.getLastLine(); number++) {
      ILine line = type.getLine(number);
      int instructions = line.getInstructionCounter().getCoveredCount();
      int branches = line.getBranchCounter().getCoveredCount();
      if (instructions > 0) {
        lines.add(
            "%s:%d instructions %d, branches %d"
                .formatted(type.getName(), number, instructions, branches));
      }
    }
  }
}
