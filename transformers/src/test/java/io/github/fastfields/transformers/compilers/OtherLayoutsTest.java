package io.github.fastfields.transformers.compilers;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.compilers.jvm.internal.Intrinsics;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Rewritten;
import java.nio.CharBuffer;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Vector;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Bytecode that the javac which builds this project does not write, made by editing what it does.
 */
class OtherLayoutsTest {
  public static final class OnInterface implements Callable<String> {
    static boolean isText(CharSequence text) {
      return text.getClass() == CharBuffer.class || text instanceof CharBuffer;
    }

    @Override
    public String call() {
      return isText("") + " " + isText(CharBuffer.allocate(0));
    }
  }

  @SuppressWarnings({"EqualsHashCode", "PatternMatchingInstanceof"})
  public static class Point implements Callable<String> {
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
      if (!(o instanceof Point)) {
        return false;
      }
      Point other = (Point) o;
      if (other == this) {
        return true;
      }
      return getX() == other.getX() && getY() == other.getY();
    }

    @Override
    public String call() {
      Point other = new Point();
      boolean before = equals(other);
      other.y = 1;
      return before + " " + equals(other);
    }
  }

  public static final class CheckedLocals implements Callable<String> {
    @Override
    @SuppressWarnings("JdkObsolete")
    public String call() {
      Vector<String> names = new Vector<>();
      Intrinsics.checkNotNullExpressionValue(names, "names");
      names.add("one");
      Iterator<String> all = names.iterator();
      Intrinsics.checkNotNullExpressionValue(all, "iterator(...)");
      return all.next();
    }
  }

  @Test
  void javac18CallsGetClassOnAnInterface() throws Exception {
    assertRewrittenAlike(
        OnInterface.class,
        RuleId.TYPE_CHECK,
        node -> {
          if (node instanceof MethodInsnNode call && call.name.equals("getClass")) {
            call.setOpcode(Opcodes.INVOKEINTERFACE);
            call.owner = "java/lang/CharSequence";
            call.itf = true;
          }
        });
  }

  @Test
  void aShrinkerLeavesDeadLocalsOutOfFrames() throws Exception {
    assertRewrittenAlike(
        Point.class,
        RuleId.VALUE_EQUALS,
        node -> {
          if (node instanceof FrameNode frame && frame.local.size() == 3) {
            frame.local.set(1, Opcodes.TOP);
          }
        });
  }

  @Test
  void kotlincChecksWhatJavaReturnsForNull() throws Exception {
    assertRewrittenAlike(CheckedLocals.class, RuleId.LOCK_ELISION, node -> {});
  }

  private static void assertRewrittenAlike(
      Class<?> fixture, RuleId rule, Consumer<AbstractInsnNode> layout) throws Exception {
    String name = Type.getInternalName(fixture);
    ClassNode node = new ClassNode();
    new ClassReader(Rewritten.read(name)).accept(node, ClassReader.EXPAND_FRAMES);
    node.methods.forEach(method -> method.instructions.forEach(layout));
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    byte[] before = writer.toByteArray();

    Options options = Options.of(List.of(rule.label()), List.of(), List.of());
    Result result = new Transformer(options, Target.SELF_CONTAINED).transform(name, before, "");
    assertThat(result.sites()).map(Site::outcome).containsExactly(Outcome.DIRECT);
    assertThat(Rewritten.call(new BytesLoader(result.classes()).loadClass(fixture.getName())))
        .isEqualTo(
            Rewritten.call(new BytesLoader(Map.of(name, before)).loadClass(fixture.getName())));
  }
}
