package io.github.fastfields.transformers.compilers;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.testing.Compiled;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * The speed rules on what kotlinc, scalac and groovyc write. Each class that is to be rewritten has
 * a comment {@code // rewritten: RULE in CLASS}. The profile {@code long} puts the compilers on the
 * class path.
 */
@Tag("long")
class OtherLanguagesTest {
  private static final Path SOURCES = Path.of("src/test/resources/languages");

  @TempDir Path out;

  @ParameterizedTest
  @CsvSource({
    "Idioms.kt, org.jetbrains.kotlin.cli.jvm.K2JVMCompiler -no-stdlib -no-reflect -nowarn -jvm-target 17",
    "Idioms.scala, dotty.tools.dotc.Main -nowarn",
    "Idioms.groovy, org.codehaus.groovy.tools.FileSystemCompiler"
  })
  void rewritesTheMarkedClassesAndKeepsBehaviour(String file, String compiler) throws Exception {
    compile(compiler, SOURCES.resolve(file));

    Compiled compiled = new Compiled(out, "all");

    compiled.assertVerifies();
    assertThat(compiled.callAfter("Idioms")).isEqualTo(compiled.callBefore("Idioms"));
    assertThat(
            compiled.sites().stream()
                .filter(site -> site.outcome() == Outcome.DIRECT)
                .map(site -> site.rule().label() + " in " + site.className())
                .distinct())
        .containsExactlyInAnyOrderElementsOf(marks(SOURCES.resolve(file)));
  }

  private static List<String> marks(Path source) throws IOException {
    String mark = "// rewritten: ";
    return Files.readAllLines(source).stream()
        .map(String::strip)
        .filter(line -> line.startsWith(mark))
        .map(line -> line.substring(mark.length()))
        .toList();
  }

  private void compile(String compiler, Path source) throws IOException, InterruptedException {
    String classPath = System.getProperty("java.class.path");
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    List<String> command =
        new ArrayList<>(List.of(java, "-XX:TieredStopAtLevel=1", "-cp", classPath));
    List<String> words = List.of(compiler.split(" ", -1));
    command.add(words.get(0));
    command.addAll(List.of("-classpath", classPath, "-d", out.toString()));
    command.addAll(words.subList(1, words.size()));
    command.add(source.toString());
    Path log = out.resolve("compiler.log");
    Process process =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(process.waitFor(10, TimeUnit.MINUTES)).as("the compiler ends").isTrue();
      assertThat(process.exitValue()).as("%s", Files.readString(log)).isZero();
    } finally {
      process.destroyForcibly();
    }
  }
}
