package io.github.fastfields.it.agent;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.it.agent.programs.FlatFields;
import io.github.fastfields.it.subject.BuildTime;
import io.github.fastfields.it.support.InstalledJdk;
import io.github.fastfields.it.support.JsonReport;
import io.github.fastfields.it.support.Jvm;
import io.github.fastfields.it.support.Output;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** With value classes, references behave as they do without, though Unsafe alone would crash. */
class ValueClassesIT {
  private static final String FINAL_FIELDS = "--enable-final-field-mutation=ALL-UNNAMED";

  @TempDir Path folder;

  private static Jvm flattening() {
    return Jvm.on(InstalledJdk.from(28)).flags("--enable-preview", "-Xbatch");
  }

  private static String withoutValueClasses(String part) throws Exception {
    return Jvm.on(InstalledJdk.from(28)).allow().run(FlatFields.class, part).silently();
  }

  @ParameterizedTest
  @ValueSource(strings = {"calls", "indirect"})
  void theDefaultModeMakesEveryAccessRight(String part) throws Exception {
    assertThat(flattening().agent().run(FlatFields.class, part).silently())
        .isEqualTo(withoutValueClasses(part));
  }

  @ParameterizedTest
  @ValueSource(strings = {FINAL_FIELDS, "permit=final-field-write"})
  void soDoesStrictAndTheReportListsTheFlatFields(String finalFields) throws Exception {
    Path file = folder.resolve("report.json");
    Jvm jvm =
        finalFields.equals(FINAL_FIELDS)
            ? flattening().flags(FINAL_FIELDS).agent("strict=true", "report=" + file)
            : flattening().agent("strict=true", finalFields, "report=" + file);

    assertThat(jvm.run(FlatFields.class, "calls").silently())
        .isEqualTo(withoutValueClasses("calls"));
    assertThat(JsonReport.read(file).outcomes("unsafe", FlatFields.class.getName()))
        .containsOnly("linked");
    assertThat(Files.readString(file)).contains("flat-field", "FlatFields$Holder.flag");
  }

  @Test
  void noRuleAddsABranchToTheConstructorOfAValueClass() throws Exception {
    Path source =
        Files.writeString(
            folder.resolve("Copy.java"),
            """
            import java.lang.reflect.Field;

            public value class Copy {
              public static class Plain {
                public int number = 7;
              }

              int first;
              Object second;

              Copy(Field field, Plain plain) throws Exception {
                first = 1;
                second = field.get(plain);
              }

              static Object read(Field field) throws Exception {
                return field.get(new Plain());
              }

              public static void main(String[] args) throws Exception {
                Field field = Plain.class.getField("number");
                System.out.println(new Copy(field, new Plain()).second + " " + read(field));
              }
            }
            """);
    Path file = folder.resolve("report.json");
    Jvm jvm = flattening().agent("rules=all", "report=" + file);

    assertThat(
            Output.of(
                    jvm.command(
                        "--source", "" + InstalledJdk.from(28).feature(), source.toString()))
                .out())
        .isEqualTo("7 7\n");
    assertThat(JsonReport.read(file).outcomes("reflective-field", "Copy"))
        .containsExactlyInAnyOrder("kept", "linked");
  }

  @Test
  void soDoesARewrittenJar() throws Exception {
    assertThat(
            BuildTime.run(
                    flattening().deny().flags(FINAL_FIELDS), folder, FlatFields.class, "calls")
                .silently())
        .isEqualTo(withoutValueClasses("calls"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"link=false", "strict=true,permit=*"})
  void whatCannotBeRightIsRefusedByTheFieldsNameWhateverIsPermitted(String options)
      throws Exception {
    assertThat(flattening().agent(options).run(FlatFields.class, "impossible").out())
        .contains("FlatFields$Holder.flag", "flat-field")
        .endsWith("11 22\n");
  }
}
