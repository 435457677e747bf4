package io.github.fastfields.transformers;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.Compiled;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A seeded property: whatever is generated around a speed rule's idiom verifies after rewriting,
 * and behaves as before. Each rule has a template of class members, in which {@code «a¦b»} is a
 * choice. Some choices keep the idiom, and the others just miss it.
 */
class NearMissTest {
  private static final long SEED = Long.getLong("fastfields.seed", 15);
  private static final int VARIANTS = Integer.getInteger("fastfields.variants", 60);
  private static final Pattern INNERMOST_CHOICE = Pattern.compile("«([^«»]*)»");
  private static final String CLASS =
      """
      import io.github.fastfields.transformers.testing.Transcript;
      import java.lang.invoke.*;
      import java.util.*;
      import java.util.concurrent.atomic.*;

      public class Self implements java.util.concurrent.Callable<String> {
        static final Transcript STEPS = new Transcript();
        static int effects;
      %s
        public String call() {
          try {
            run();
          } catch (Throwable thrown) {
            throw new AssertionError(thrown);
          }
          return STEPS + " " + effects;
        }
      }
      """;

  @TempDir Path out;

  @ParameterizedTest
  @EnumSource(
      value = RuleId.class,
      mode = EnumSource.Mode.EXCLUDE,
      names = {"UNSAFE", "FENCE"})
  void everyVariantVerifiesAndBehavesAsBefore(RuleId rule) throws Exception {
    String template =
        Files.readString(Path.of("src/test/resources/near-misses", rule.label() + ".txt"));
    Random random = new Random(SEED);
    Map<String, String> sources = new TreeMap<>();
    for (int i = 0; i < VARIANTS; i++) {
      sources.put("V" + i, CLASS.formatted(choose(template, random)).replace("Self", "V" + i));
    }
    compile(sources);

    Target target = rule == RuleId.REFLECTIVE_FIELD ? Target.WITH_RUNTIME : Target.SELF_CONTAINED;
    Compiled compiled = new Compiled(out, rule.label(), target);

    compiled.assertVerifies();
    for (String name : sources.keySet()) {
      assertThat(compiled.callAfter(name))
          .as("%s", sources.get(name))
          .isEqualTo(compiled.callBefore(name));
    }
    long rewritten =
        compiled.sites().stream()
            .filter(site -> site.outcome() != Outcome.KEPT)
            .map(site -> site.className().split("[$]", -1)[0])
            .distinct()
            .count();
    assertThat(rewritten)
        .as("variants that are rewritten")
        .isBetween(VARIANTS / 10L, VARIANTS * 9L / 10);
  }

  private static String choose(String template, Random random) {
    Matcher choice = INNERMOST_CHOICE.matcher(template);
    if (!choice.find()) {
      return template;
    }
    return choose(
        choice.replaceAll(
            found -> {
              String[] options = found.group(1).split("¦", -1);
              return Matcher.quoteReplacement(options[random.nextInt(options.length)]);
            }),
        random);
  }

  private void compile(Map<String, String> sources) throws IOException {
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "--release",
                "17",
                "-g",
                "-nowarn",
                "-proc:none",
                "-cp",
                "target/test-classes",
                "-d",
                out.toString()));
    for (Map.Entry<String, String> source : sources.entrySet()) {
      arguments.add(
          Files.writeString(out.resolve(source.getKey() + ".java"), source.getValue()).toString());
    }
    var messages = new ByteArrayOutputStream();
    int status =
        ToolProvider.getSystemJavaCompiler()
            .run(null, messages, messages, arguments.toArray(String[]::new));
    assertThat(status).as("%s", messages).isZero();
  }
}
