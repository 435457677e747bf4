package io.github.fastfields.transformers.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.analysis.Neighbours;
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
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * A fixture and its nested classes, transformed and ready to load apart from the originals.
 *
 * <p>A fixture is ordinary Java that implements {@link Callable}, with each expected site marked on
 * its line: {@code // unsafe: direct}, or {@code // unsafe: linked, linked} for two.
 */
public final class Rewritten {

  private final Class<?> fixture;
  private final Map<String, byte[]> originals = new LinkedHashMap<>();
  private final Map<String, byte[]> classes = new LinkedHashMap<>();
  private final List<Site> sites = new ArrayList<>();

  private Rewritten(Class<?> fixture, Transformer transformer, boolean readsNeighbours) {
    this.fixture = fixture;
    for (Class<?> member : fixture.getNestMembers()) {
      if (member == fixture || member.getName().startsWith(fixture.getName() + "$")) {
        String name = member.getName().replace('.', '/');
        originals.put(name, read(name));
      }
    }
    classes.putAll(originals);
    Neighbours neighbours = readsNeighbours ? shippedWith(originals) : Neighbours.none();
    originals.forEach(
        (name, bytes) -> {
          Result result = transformer.transform(name, bytes, "fixtures", neighbours);
          assertThat(result.failure()).isNull();
          classes.putAll(result.classes());
          sites.addAll(result.sites());
        });
  }

  public static Rewritten of(Class<?> fixture, Target target, RuleId... rules) {
    return new Rewritten(fixture, transformer(target, rules), true);
  }

  /** Rewrites each class from its own bytes alone, as the agent does. */
  public static Rewritten alone(Class<?> fixture, Target target, RuleId... rules) {
    return new Rewritten(fixture, transformer(target, rules), false);
  }

  private static Transformer transformer(Target target, RuleId... rules) {
    List<String> names = Stream.of(rules).map(RuleId::label).toList();
    return new Transformer(Options.of(names, List.of(), List.of()), target);
  }

  /** These classes and the test helpers as one jar, with the tests' class path behind it. */
  public static Neighbours shippedWith(Map<String, byte[]> classes) {
    Set<String> shipped = new HashSet<>(classes.keySet());
    shipped.add(Type.getInternalName(Unsafes.class));
    shipped.add(Type.getInternalName(BytesLoader.class));
    return new Neighbours(name -> classes.getOrDefault(name, read(name)), shipped);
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
    assertSameBehaviour();
    assertThat(sites)
        .filteredOn(site -> site.rule() == rule)
        .map(site -> "line " + site.line() + " " + site.outcome().label())
        .containsExactlyInAnyOrderElementsOf(marks(rule));
    return this;
  }

  public Rewritten assertSameBehaviour() throws Exception {
    Object before = call(new BytesLoader(originals).loadClass(fixture.getName()));
    assertThat(before).as("what the fixture returns").isNotNull();
    assertThat(call(load())).isEqualTo(before);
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
