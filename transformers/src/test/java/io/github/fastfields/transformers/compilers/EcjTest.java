package io.github.fastfields.transformers.compilers;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Rewritten;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;

/** The rules' fixtures again, as the Eclipse compiler lays them out. */
class EcjTest {
  @TempDir Path out;

  @ParameterizedTest
  @CsvSource({
    "handle.Guards, CONSTANT_HANDLE",
    "handle.Sharing, CONSTANT_HANDLE",
    "typecheck.PreChecks, TYPE_CHECK",
    "typecheck.SlowPaths, TYPE_CHECK",
    "elision.Locals, LOCK_ELISION",
    "coarsening.Blocks, LOCK_COARSENING",
    "equality.Values, VALUE_EQUALS"
  })
  void findsWhatItFindsAfterJavac(String fixture, RuleId rule) throws Exception {
    String name = Transformer.class.getPackageName() + ".rules." + fixture;
    Map<String, byte[]> before = compile(name);
    Map<String, byte[]> after = new HashMap<>(before);
    Options options = Options.of(List.of(rule.label()), List.of(), List.of());
    Transformer transformer = new Transformer(options, Target.SELF_CONTAINED);
    List<Outcome> outcomes = new ArrayList<>();
    before.forEach(
        (each, bytes) -> {
          Result result =
              transformer.transform(
                  each, bytes, "", n -> before.getOrDefault(n, Rewritten.read(n)));
          after.putAll(result.classes());
          result.sites().forEach(site -> outcomes.add(site.outcome()));
        });

    List<Site> afterJavac = Rewritten.of(Class.forName(name), Target.SELF_CONTAINED, rule).sites();
    assertThat(outcomes)
        .containsExactlyInAnyOrderElementsOf(afterJavac.stream().map(Site::outcome).toList());
    assertThat(Rewritten.call(new BytesLoader(after).loadClass(name)))
        .isEqualTo(Rewritten.call(new BytesLoader(before).loadClass(name)));
  }

  private Map<String, byte[]> compile(String name) throws IOException {
    String source = "src/test/java/" + name.replace('.', '/') + ".java";
    String[] arguments = {
      "-17",
      "-g",
      "-nowarn",
      "-proc:none",
      "-cp",
      "target/test-classes",
      "-d",
      out.toString(),
      source
    };
    StringWriter messages = new StringWriter();
    PrintWriter writer = new PrintWriter(messages);
    assertThat(BatchCompiler.compile(arguments, writer, writer, null)).as("%s", messages).isTrue();
    Map<String, byte[]> classes = new HashMap<>();
    try (Stream<Path> files = Files.walk(out)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        classes.put(new ClassReader(bytes).getClassName(), bytes);
      }
    }
    return classes;
  }
}
