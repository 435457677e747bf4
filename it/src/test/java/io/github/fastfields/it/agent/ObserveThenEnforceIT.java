package io.github.fastfields.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.LateCaller;
import io.github.fastfields.it.agent.programs.Libraries;
import io.github.fastfields.it.agent.programs.OlderLayout;
import io.github.fastfields.it.agent.programs.TwoCauses;
import io.github.fastfields.it.support.Jdk;
import io.github.fastfields.it.support.Jvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What passed while it was observed passes under the permit that its report printed. */
@Tag("long")
class ObserveThenEnforceIT {
  private static final Pattern PERMIT = Pattern.compile("(permit=[^\\s']+)");

  @TempDir Path folder;

  private String report() throws IOException {
    return Files.readString(folder.resolve("report.txt"));
  }

  private Jvm observing(Jvm jvm) {
    return jvm.nativeAccess().agent("report=" + folder.resolve("report.txt"));
  }

  private String printedPermit() throws IOException {
    Matcher found = PERMIT.matcher(report());
    assertThat(found.find()).as(report()).isTrue();
    return found.group(1);
  }

  private Jvm enforcing(Jvm jvm) throws IOException {
    return jvm.nativeAccess().deny().agent("strict=true", printedPermit());
  }

  @ParameterizedTest
  @CsvSource({"JDK_17, 10", "JDK_25, 10", "JDK_25, 20000"})
  void aCallerThatComesOnceAndLateIsSeen(Jdk jdk, String earlierCalls) throws Exception {
    String observed = observing(Jvm.on(jdk)).run(LateCaller.class, earlierCalls).silently();

    assertThat(report()).contains("LateCaller$Once");
    // Most callers of a hot method are not looked for, so the permit then names no class.
    assertThat(printedPermit().contains("@")).isEqualTo(earlierCalls.equals("10"));
    assertThat(enforcing(Jvm.on(jdk)).run(LateCaller.class, earlierCalls).silently())
        .isEqualTo(observed);
  }

  /** It is observed without native access, which the report answers with a flag. */
  @ParameterizedTest
  @CsvSource({
    "JDK_25, copy, ill-typed",
    "JDK_25, misaligned, wide-or-misaligned-atomic",
    "JDK_25, wide, ill-typed",
    "JDK_25, record, ill-typed",
    "JDK_17, lambda, invoke-cleaner"
  })
  void oneCauseHidesNoOther(Jdk jdk, String access, String cause) throws Exception {
    Jvm.on(jdk)
        .agent("report=" + folder.resolve("report.txt"))
        .run(TwoCauses.class, access)
        .silently();

    assertThat(printedPermit())
        .contains(cause + "@" + TwoCauses.class.getName())
        .doesNotContain("Lambda");
    assertThat(enforcing(Jvm.on(jdk)).run(TwoCauses.class, access).silently()).isEqualTo("done\n");
  }

  @Test
  void nettyKeepsItsUnsafePaths() throws Exception {
    String observed =
        observing(Jvm.on(Jdk.JDK_25).libraries("netty")).run(Libraries.class, "Netty").silently();

    assertThat(
            enforcing(Jvm.on(Jdk.JDK_25).libraries("netty"))
                .run(Libraries.class, "Netty")
                .silently())
        .isEqualTo(observed)
        .contains("true");
  }

  @Test
  void aProbableBugIsNamedAndGetsNoPermit() throws Exception {
    observing(Jvm.on(Jdk.JDK_25)).run(OlderLayout.class).silently();

    assertThat(report())
        .contains("type boolean", "AccessibleObject.accessCheckCache", "java.lang.Object");
    assertThat(printedPermit())
        .isEqualTo("permit=not-one-field-or-element@" + OlderLayout.class.getName());
    assertThat(enforcing(Jvm.on(Jdk.JDK_25)).run(OlderLayout.class).err())
        .contains("probably a bug on this JDK");
  }
}
