package io.github.fastfields.transformers.compilers;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.Compiled;
import io.github.fastfields.transformers.testing.Rewritten;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.List;
import org.eclipse.jdt.core.compiler.batch.BatchCompiler;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The rules' fixtures again, as the Eclipse compiler lays them out. */
class EcjTest {
  @TempDir Path out;

  @ParameterizedTest
  @CsvSource({
    "handle.Guards, CONSTANT_HANDLE",
    "handle.Sharing, CONSTANT_HANDLE",
    "comparison.PreChecks, TYPE_CHECK",
    "comparison.SlowPaths, TYPE_CHECK",
    "locking.Locals, LOCK_ELISION",
    "locking.Blocks, LOCK_COARSENING",
    "comparison.Values, VALUE_EQUALS"
  })
  void findsWhatItFindsAfterJavac(String fixture, RuleId rule) throws Exception {
    String name = Transformer.class.getPackageName() + ".rules." + fixture;
    compile(name);
    Compiled compiled = new Compiled(out, rule.label());

    List<Site> afterJavac = Rewritten.of(Class.forName(name), Target.SELF_CONTAINED, rule).sites();
    assertThat(compiled.sites())
        .map(Site::outcome)
        .containsExactlyInAnyOrderElementsOf(afterJavac.stream().map(Site::outcome).toList());
    assertThat(compiled.callAfter(name)).isEqualTo(compiled.callBefore(name));
  }

  private void compile(String name) {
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
  }
}
