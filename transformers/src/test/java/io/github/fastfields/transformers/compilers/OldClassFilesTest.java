package io.github.fastfields.transformers.compilers;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Rewritten;
import java.util.List;
import java.util.Vector;
import java.util.concurrent.Callable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** Class files from before stack map frames and class literals. */
class OldClassFilesTest {
  /** Has no lambda, class literal or nestmate, so that it is valid in any version. */
  @SuppressWarnings({
    "EqualsHashCode",
    "JdkObsolete",
    "ReturnValueIgnored",
    "PatternMatchingInstanceof"
  })
  public static class Legacy implements Callable<String> {
    final Class<?> type = getClass();
    int x;
    int y;

    int getX() {
      return x;
    }

    int getY() {
      return y;
    }

    @Override
    public boolean equals(Object o) {
      if (!(o instanceof Legacy)) {
        return false;
      }
      Legacy other = (Legacy) o;
      return getX() == other.getX() && getY() == other.getY();
    }

    void check(Object o) {
      if (o.getClass() != type) {
        require(o);
      }
    }

    final void require(Object o) {
      type.cast(o);
    }

    @Override
    public String call() {
      synchronized (this) {
        x++;
      }
      synchronized (this) {
        check(this);
      }
      Vector<Object> list = new Vector<>();
      list.addElement(equals(new Legacy()));
      return new StringBuffer().append(list.elementAt(0)).append(x).toString();
    }
  }

  @ParameterizedTest
  @CsvSource({"48, false, 4", "48, true, 2", "49, true, 5", "50, true, 5"})
  void verifyAndRunAfterEveryRule(int version, boolean selfContained, int rewritten)
      throws Exception {
    String name = Type.getInternalName(Legacy.class);
    ClassNode node = new ClassNode();
    new ClassReader(Rewritten.read(name)).accept(node, ClassReader.SKIP_FRAMES);
    node.version = version;
    node.nestHostClass = null;
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);

    Options all = Options.of(List.of("all"), List.of(), List.of());
    Target target = selfContained ? Target.SELF_CONTAINED : Target.WITH_RUNTIME;
    Result result = new Transformer(all, target).transform(name, writer.toByteArray(), "");
    assertThat(result.sites())
        .filteredOn(site -> site.outcome() == Outcome.DIRECT)
        .hasSize(rewritten);
    assertThat(Rewritten.call(new BytesLoader(result.classes()).loadClass(Legacy.class.getName())))
        .isEqualTo("false1");
  }
}
