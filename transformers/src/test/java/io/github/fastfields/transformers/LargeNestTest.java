package io.github.fastfields.transformers;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.Outcome;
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
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;

/** The work for a nest grows with its size, and not with the square of it. */
class LargeNestTest {
  private static final int MEMBERS = 60;

  /** One parse, and one pass each for names in strings, ill-typed stores and a dead Unsafe. */
  private static final int READS_PER_CLASS = 4;

  private static final String HOST =
      """
      import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
      class Host {
        static final sun.misc.Unsafe U = sun.misc.Unsafe.getUnsafe();
        %s
      }
      """;

  private static final String MEMBER =
      """
      static final class M# {
        private static AtomicIntegerFieldUpdater<M#> loose = AtomicIntegerFieldUpdater.newUpdater(M#.class, "n");
        private final AtomicIntegerFieldUpdater<M#> own = AtomicIntegerFieldUpdater.newUpdater(M#.class, "n");
        private static final long NEXT;
        static {
          try {
            NEXT = U.objectFieldOffset(M#.class.getDeclaredField("next"));
          } catch (NoSuchFieldException e) {
            throw new AssertionError(e);
          }
        }
        volatile int n;
        volatile M# next;
        int run() { return loose.get(this) + own.get(this); }
      }
      static void link(M# m) { U.putObjectVolatile(m, M#.NEXT, m); }
      """;

  @Test
  void noClassIsReadOnceForEachOfItsNestmates(@TempDir Path folder) throws IOException {
    Map<String, byte[]> classes = compileNest(folder);
    Map<String, Integer> reads = new HashMap<>();
    Neighbours neighbours =
        new Neighbours(
            name -> {
              reads.merge(name, 1, Integer::sum);
              return classes.get(name);
            },
            classes.keySet());
    Transformer transformer = new Transformer(Options.DEFAULT, Target.SELF_CONTAINED);

    List<Site> sites = new ArrayList<>();
    classes.forEach(
        (name, bytes) -> {
          Result result = transformer.transform(name, bytes, "", neighbours);
          assertThat(result.failure()).isNull();
          sites.addAll(result.sites());
        });

    assertThat(sites).hasSize(5 * MEMBERS).allMatch(site -> site.outcome() == Outcome.DIRECT);
    assertThat(reads.values()).isNotEmpty().allMatch(count -> count <= READS_PER_CLASS);
  }

  private static Map<String, byte[]> compileNest(Path folder) throws IOException {
    StringBuilder members = new StringBuilder();
    for (int i = 0; i < MEMBERS; i++) {
      members.append(MEMBER.replace("#", Integer.toString(i)));
    }
    Path source = Files.writeString(folder.resolve("Host.java"), HOST.formatted(members));
    String[] arguments = {
      "-Xlint:-removal", "-proc:none", "-XDignore.symbol.file", source.toString()
    };
    assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments)).isZero();
    Map<String, byte[]> classes = new HashMap<>();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.filter(each -> !each.equals(source)).toList()) {
        byte[] bytes = Files.readAllBytes(file);
        classes.put(new ClassReader(bytes).getClassName(), bytes);
      }
    }
    return classes;
  }
}
