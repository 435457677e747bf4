package io.github.fastfields.transformers.rules.unsafe;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Site;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Rewritten;
import io.github.fastfields.transformers.testing.Unsafes;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

class ClassFileVersionsTest {
  private static final String NAME = Type.getInternalName(Old.class);

  /** Uses nothing that version 45 lacks, not even a class literal. */
  static final class Old implements Callable<Object> {
    static final long STATE;
    volatile int state = 1;

    static {
      try {
        String name = "io.github.fastfields.transformers.rules.unsafe.ClassFileVersionsTest$Old";
        STATE = Unsafes.UNSAFE.objectFieldOffset(Class.forName(name).getDeclaredField("state"));
      } catch (ReflectiveOperationException e) {
        throw new ExceptionInInitializerError(e);
      }
    }

    @Override
    public Object call() {
      Unsafes.UNSAFE.getAndAddInt(this, STATE, 41);
      return Unsafes.UNSAFE.getIntVolatile(this, STATE);
    }
  }

  static IntStream versions() {
    return IntStream.rangeClosed(45, 44 + Runtime.version().feature());
  }

  private static byte[] atVersion(int major) {
    ClassNode node = new ClassNode();
    int flags = major < Opcodes.V1_6 ? ClassReader.SKIP_FRAMES : 0;
    new ClassReader(Rewritten.read(NAME)).accept(node, flags);
    node.version = major == 45 ? Opcodes.V1_1 : major;
    node.nestHostClass = null;
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    return writer.toByteArray();
  }

  private static Result transform(byte[] bytes, Options options) {
    return new Transformer(options, Target.WITH_RUNTIME).transform(NAME, bytes, "old.jar");
  }

  @ParameterizedTest
  @MethodSource("versions")
  void rewritesEveryVersionAndKeepsIt(int major) throws Exception {
    Result result = transform(atVersion(major), Options.DEFAULT);
    assertThat(result.sites())
        .extracting(Site::outcome)
        .containsExactlyInAnyOrder(Outcome.LINKED, Outcome.DIRECT, Outcome.DIRECT);
    assertThat(new ClassReader(result.classes().get(NAME)).readShort(6)).isEqualTo((short) major);
    Class<?> rewritten = new BytesLoader(result.classes()).loadClass(Old.class.getName());
    assertThat(Rewritten.call(rewritten)).isEqualTo(42);
  }

  @Test
  void reportsATruncatedClass() {
    byte[] whole = Rewritten.read(NAME);
    for (int length : new int[] {0, 7, whole.length / 2, whole.length - 40}) {
      Result result = transform(Arrays.copyOf(whole, length), Options.DEFAULT);
      assertThat(result.changed()).isFalse();
      assertThat(result.failure().className()).isEqualTo(Old.class.getName());
    }
  }

  @Test
  void listsTheSitesOfAnExcludedClassAsKept() {
    Options options = Options.of(List.of(), List.of(), List.of("io.github.*$O?d"));
    Result result = transform(Rewritten.read(NAME), options);
    assertThat(result.changed()).isFalse();
    assertThat(result.sites())
        .extracting(site -> site.decision().reason().code())
        .containsExactly("excluded", "excluded", "excluded");
  }
}
