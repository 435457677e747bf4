package io.github.fastfields.transformers;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.TransformerTest.TwoRules;
import io.github.fastfields.transformers.analysis.AnyVersionReader;
import io.github.fastfields.transformers.analysis.LarvalFrames;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Rewritten;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** Class files that ASM alone cannot read. */
class LaterClassFilesTest {
  private static final String NAME = Type.getInternalName(TwoRules.class);
  private static final int FAR_AHEAD = 99;

  private static Result transform(String name, byte[] bytes) {
    return new Transformer(Options.DEFAULT, Target.SELF_CONTAINED).transform(name, bytes, "");
  }

  private static byte[] withVersion(byte[] classFile, int major) {
    byte[] copy = classFile.clone();
    copy[7] = (byte) major;
    return copy;
  }

  @Test
  void aLaterVersionWithNothingNewIsRewrittenAndKeepsItsVersion() throws Exception {
    Result result = transform(NAME, withVersion(Rewritten.read(NAME), FAR_AHEAD));

    assertThat(result.failure()).isNull();
    assertThat(result.classes().values()).hasSizeGreaterThan(1).allMatch(it -> it[7] == FAR_AHEAD);
    Map<String, byte[]> runnable = new HashMap<>(result.classes());
    runnable.replaceAll((name, bytes) -> withVersion(bytes, Opcodes.V17));
    assertThat(Rewritten.call(new BytesLoader(runnable).loadClass(TwoRules.class.getName())))
        .isEqualTo(new TwoRules().call());
  }

  @Test
  void aLaterVersionWithSomethingNewIsLeftAlone() {
    ClassNode node = new ClassNode();
    new ClassReader(Rewritten.read(NAME)).accept(node, 0);
    node.methods.get(0).visitAttribute(TransformerTest.unknown("NewInCode", true));
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);

    Result result = transform(NAME, withVersion(writer.toByteArray(), FAR_AHEAD));

    assertThat(result.changed()).isFalse();
    assertThat(result.failure().cause()).contains("version 99", "NewInCode");
    assertThat(result.failure().remedy()).isEqualTo("Upgrade fastfields.");
  }

  @Test
  void earlyLarvalFramesComeBackByteForByte() {
    byte[] original = Rewritten.read("java28/Range");
    LarvalFrames larval = new LarvalFrames(original);
    ClassNode node = new ClassNode();
    new AnyVersionReader(larval.plain()).accept(node, ClassReader.EXPAND_FRAMES);
    larval.follow(node);

    assertThat(larval.plain().length).isLessThan(original.length);
    assertThat(larval.restore(node, larval.plain())).isEqualTo(original);
  }

  @Test
  void theConstructorOfAValueClassIsRewrittenAndItsFieldsHaveNoOffset() {
    byte[] original = Rewritten.read("java28/Range");

    Result result = transform("Range", original);

    assertThat(result.failure()).isNull();
    assertThat(result.sites())
        .map(site -> site.decision().operation() + " " + site.outcome().label())
        .containsExactly("objectFieldOffset kept", "getInt kept", "fullFence direct", "get direct");
    assertThat(bytesInPrefixes(result.classes().get("Range"))).isEqualTo(bytesInPrefixes(original));
  }

  private static int bytesInPrefixes(byte[] classFile) {
    return classFile.length - new LarvalFrames(classFile).plain().length;
  }
}
