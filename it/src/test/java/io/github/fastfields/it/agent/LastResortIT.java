package io.github.fastfields.it.agent;

import static io.github.fastfields.it.support.Jdk.JDK_25;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.FreesForeignBlock;
import io.github.fastfields.it.agent.programs.Unsupported;
import io.github.fastfields.it.subject.BuildTime;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LastResortIT {
  private static final List<String> WHATEVER_THE_FLAGS =
      List.of(
          "wide-or-misaligned-atomic",
          "final-field-atomic",
          "final-field-write",
          "static-before-initialisation",
          "not-one-field-or-element",
          "ill-typed",
          "hidden-field",
          "field-not-open",
          "invoke-cleaner");

  @TempDir Path folder;

  private List<String> causesWith(Jvm jvm) throws Exception {
    Path file = folder.resolve("report.json");
    String expected = Jvm.on(JDK_25).allow().run(Unsupported.class).silently();
    assertThat(jvm.finalFields().agent("report=" + file).run(Unsupported.class).silently())
        .isEqualTo(expected);
    JsonReport report = JsonReport.read(file);
    assertThat(report.netCalls()).isEmpty();
    assertThat(report.lastResorts())
        .allSatisfy(
            use ->
                assertThat(use)
                    .containsEntry("class", Unsupported.class.getName())
                    .containsEntry("count", String.valueOf(Unsupported.TIMES))
                    .containsEntry("refused", "false"));
    return report.lastResorts().stream().map(use -> use.get("cause")).distinct().toList();
  }

  private static List<String> plus(String... causes) {
    return Stream.concat(WHATEVER_THE_FLAGS.stream(), Stream.of(causes)).toList();
  }

  @Test
  void eachUseIsMadeAndCountedWithItsCause() throws Exception {
    assertThat(causesWith(Jvm.on(JDK_25).deny().nativeAccess())).hasSameElementsAs(plus());
  }

  @Test
  void nativeMemoryIsOneUntilNativeAccessIsEnabled() throws Exception {
    assertThat(causesWith(Jvm.on(JDK_25))).hasSameElementsAs(plus("native-access-not-enabled"));
  }

  /** C's {@code free} would abort the JVM on a tracked block, which has a header. */
  @Test
  void aBlockOfTheJvmsOwnIsNeverGivenToCWhileMemoryIsTracked() throws Exception {
    Path flags = Files.writeString(folder.resolve("flags"), "NativeMemoryTracking=summary\n");
    for (String tracking : List.of("-XX:NativeMemoryTracking=summary", "-XX:Flags=" + flags)) {
      Class<?> program = FreesForeignBlock.class;
      assertThat(withInternals(tracking).deny().agent("strict=true").run(program).out())
          .isEqualTo("own\nforeign\n");
      assertThat(BuildTime.run(withInternals(tracking).deny(), folder, program).out())
          .isEqualTo("own\nforeign\n");
    }
  }

  @Test
  void allocationStaysWithTheJvmOnAPortWithNoNativeLinker() throws Exception {
    Jvm port = withInternals("-Djdk.internal.foreign.CABI=UNSUPPORTED").deny();
    assertThat(BuildTime.run(port, folder, FreesForeignBlock.class).out())
        .isEqualTo("own\nforeign\n");
  }

  private static Jvm withInternals(String flag) {
    return Jvm.on(JDK_25)
        .nativeAccess()
        .flags(flag, "--add-exports=java.base/jdk.internal.misc=ALL-UNNAMED");
  }

  @Test
  void underStrictEachThrowsWithItsRemedyAndIsLoggedOnce() throws Exception {
    Output output =
        Jvm.on(JDK_25)
            .deny()
            .nativeAccess()
            .finalFields()
            .agent("strict=true")
            .run(Unsupported.class);
    List<String> refusals = output.out().lines().filter(line -> line.contains("Remedy:")).toList();
    assertThat(refusals).hasSameSizeAs(WHATEVER_THE_FLAGS);
    assertThat(refusals.get(1))
        .startsWith(
            "Unsafe.getAndAddInt on " + Unsupported.class.getName() + ".fixed (4 bytes at offset ")
        .contains("An atomic update of a final field.", "have the field made not final.")
        .contains("add permit=final-field-atomic@" + Unsupported.class.getName() + " to")
        .contains(Jvm.TEST_CLASSES.toUri().getPath());
    assertThat(output.err().lines())
        .containsExactlyElementsOf(refusals.stream().map(line -> "fastfields: " + line).toList());
  }

  @Test
  void theManualListsEveryCause() throws Exception {
    String manual = Files.readString(Path.of("../docs/deny.md"));
    assertThat(manual)
        .contains(plus("native-access-not-enabled", "native-memory-tracking", "no-native-linker"));
  }
}
