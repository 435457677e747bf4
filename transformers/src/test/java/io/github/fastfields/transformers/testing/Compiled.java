package io.github.fastfields.transformers.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;

/** The class files in a folder that a compiler has written, before and after rewriting. */
public final class Compiled {
  private final Map<String, byte[]> before = new TreeMap<>();
  private final Map<String, byte[]> after = new HashMap<>();
  private final List<Site> sites = new ArrayList<>();

  public Compiled(Path folder, String rules) throws IOException {
    this(folder, rules, Target.SELF_CONTAINED);
  }

  public Compiled(Path folder, String rules, Target target) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(each -> each.toString().endsWith(".class")).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        before.put(new ClassReader(bytes).getClassName(), bytes);
      }
    }
    after.putAll(before);
    Transformer transformer =
        new Transformer(Options.of(List.of(rules), List.of(), List.of()), target);
    Neighbours neighbours = Rewritten.shippedWith(before);
    before.forEach(
        (name, bytes) -> {
          Result result = transformer.transform(name, bytes, "", neighbours);
          assertThat(result.failure()).isNull();
          after.putAll(result.classes());
          sites.addAll(result.sites());
        });
  }

  /** Every class after rewriting, by internal name. */
  public Map<String, byte[]> classes() {
    return after;
  }

  public List<Site> sites() {
    return sites;
  }

  /** Has the JVM verify every class. Asking for members links one without initialising it. */
  public void assertVerifies() throws ClassNotFoundException {
    ClassLoader loader = new BytesLoader(after);
    for (String name : after.keySet()) {
      assertThat(loader.loadClass(name.replace('/', '.')).getFields()).isNotNull();
    }
  }

  /** What a {@link Callable} among the original classes returns. */
  public Object callBefore(String name) throws Exception {
    return Rewritten.call(new BytesLoader(before).loadClass(name));
  }

  public Object callAfter(String name) throws Exception {
    return Rewritten.call(new BytesLoader(after).loadClass(name));
  }
}
