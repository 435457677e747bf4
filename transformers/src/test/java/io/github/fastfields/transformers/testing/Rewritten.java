package io.github.fastfields.transformers.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.ClassSource;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A fixture and its nested classes, transformed and ready to load apart from the originals.
 *
 * <p>A fixture is ordinary Java that implements {@link Callable}, with each expected site marked on
 * its line: {@code // unsafe: direct}, or {@code // unsafe: linked, linked} for two.
 */
public final class Rewritten {
  public static final ClassSource CLASS_PATH = Rewritten::read;

  private final Class<?> fixture;
  private final Map<String, byte[]> originals = new LinkedHashMap<>();
  private final Map<String, byte[]> classes = new LinkedHashMap<>();
  private final List<Site> sites = new ArrayList<>();

  private Rewritten(Class<?> fixture, Transformer transformer) {
    this.fixture = fixture;
    for (Class<?> member : fixture.getNestMembers()) {
      if (member == fixture || member.getName().startsWith(fixture.getName() + "$")) {
        String name = member.getName().replace('.', '/');
        originals.put(name, read(name));
      }
    }
    classes.putAll(originals);
    originals.forEach(
        (name, bytes) -> {
          Result result = transformer.transform(name, bytes, "fixtures", CLASS_PATH);
          assertThat(result.failure()).isNull();
          classes.putAll(result.classes());
          sites.addAll(result.sites());
        });
  }

  public static Rewritten of(Class<?> fixture, Target target, RuleId... rules) {
    List<String> names = Stream.of(rules).map(RuleId::label).toList();
    return new Rewritten(fixture, new Transformer(Options.of(names, List.of(), List.of()), target));
  }

  public static byte[] read(String internalName) {
    try (InputStream in = Rewritten.class.getResourceAsStream("/" + internalName + ".class")) {
      return in == null ? null : in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public List<Site> sites() {
    return sites;
  }

  /** Every class after rewriting, companions included, by internal name. */
  public Map<String, byte[]> classes() {
    return classes;
  }

  /** The rewritten fixture in a new loader. */
  public Class<?> load() throws ClassNotFoundException {
    return new BytesLoader(classes).loadClass(fixture.getName());
  }

  /** Asserts that the fixture gives the same result as before, and has the sites that it marks. */
  public Rewritten assertSameBehaviourAndMarkedSites(RuleId rule) throws Exception {
    Object before = call(new BytesLoader(originals).loadClass(fixture.getName()));
    assertThat(before).as("what the fixture returns").isNotNull();
    assertThat(call(load())).isEqualTo(before);
    assertThat(sites)
        .filteredOn(site -> site.rule() == rule)
        .map(site -> "line " + site.line() + " " + site.outcome().label())
        .containsExactlyInAnyOrderElementsOf(marks(rule));
    return this;
  }

  public static Object call(Class<?> fixture) throws Exception {
    var constructor = fixture.getDeclaredConstructor();
    constructor.setAccessible(true);
    return ((Callable<?>) constructor.newInstance()).call();
  }

  private List<String> marks(RuleId rule) throws IOException {
    Pattern mark = Pattern.compile("// " + rule.label() + ": ((direct|linked|kept)(, \\w+)*)");
    Path source = Path.of("src/test/java", fixture.getName().replace('.', '/') + ".java");
    List<String> lines = Files.readAllLines(source);
    List<String> marks = new ArrayList<>();
    for (int line = 1; line <= lines.size(); line++) {
      Matcher found = mark.matcher(lines.get(line - 1));
      if (found.find()) {
        for (String outcome : found.group(1).split(", ", -1)) {
          marks.add("line " + line + " " + outcome);
        }
      }
    }
    return marks;
  }
}
