package io.github.fastfields.transformers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.NOP;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.model.ClassFilter;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Rule;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.Rewritten;
import io.github.fastfields.transformers.testing.Transcript;
import io.github.fastfields.transformers.testing.Unsafes;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicIntegerFieldUpdater;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.Attribute;
import org.objectweb.asm.ByteVector;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.MethodNode;

class TransformerTest {
  private static final String NAME = Type.getInternalName(TwoRules.class);

  /** Has a fence, and a handle whose guard adds four bytes to {@code grows}. */
  @SuppressWarnings({"removal", "NonFinalStaticField", "FieldCanBeFinal"})
  public static final class TwoRules implements Callable<Object> {
    private static AtomicIntegerFieldUpdater<TwoRules> one =
        AtomicIntegerFieldUpdater.newUpdater(TwoRules.class, "count");

    volatile int count;

    private static int grows(TwoRules target) {
      return one.updateAndGet(target, Math::incrementExact);
    }

    @Override
    public Object call() {
      Unsafes.UNSAFE.fullFence();
      return new Transcript().add(() -> grows(this)).toString();
    }
  }

  /** Reports a site, damages the class, and throws. */
  private static final class BrokenRule implements Rule {
    @Override
    public boolean mayApply(ClassScan scan) {
      return true;
    }

    @Override
    public void apply(ClassEdit edit) {
      MethodNode method = Classes.method(edit.node(), "call", "()Ljava/lang/Object;");
      edit.report(method, method.instructions.getLast(), Decision.direct("damage", null, "", ""));
      method.instructions.clear();
      edit.changed(method);
      throw new IllegalStateException("a bug");
    }
  }

  private static Object call(Result result) throws Exception {
    return Rewritten.call(new BytesLoader(result.classes()).loadClass(TwoRules.class.getName()));
  }

  private static List<String> outcomes(Result result) {
    return result.sites().stream()
        .map(site -> site.rule().label() + " " + site.outcome().label())
        .toList();
  }

  @ParameterizedTest
  @EnumSource(
      value = RuleId.class,
      names = {"UNSAFE", "VALUE_EQUALS"})
  void aRuleThatThrowsIsNamedAndTheOthersStillApply(RuleId broken) throws Exception {
    Map<RuleId, Rule> rules = Rules.create(Options.DEFAULT.rules(), Target.SELF_CONTAINED);
    rules.put(broken, new BrokenRule());

    Result result =
        new Transformer(rules, ClassFilter.ALL, Target.SELF_CONTAINED)
            .transform(NAME, Rewritten.read(NAME), "");

    assertThat(result.failure().cause())
        .contains("The rule " + broken.label() + " is left out", "a bug")
        .doesNotContain("malformed");
    assertThat(result.failure().rulesLeftOut()).containsExactly(broken);
    assertThat(result.failure().partlyRewritten()).isTrue();
    assertThat(result.discarded(Reason.EXCLUDED, result.failure()).failure().partlyRewritten())
        .isFalse();
    assertThat(outcomes(result))
        .containsExactly("fence direct", "constant-handle direct", broken.label() + " kept");
    assertThat(call(result)).isEqualTo(new TwoRules().call());
  }

  @Test
  void aRuleThatMakesAMethodTooLargeIsLeftOut() throws Exception {
    ClassNode node = new ClassNode();
    new ClassReader(Rewritten.read(NAME)).accept(node, 0);
    InsnList code = Classes.method(node, "grows", "(L" + NAME + ";)I").instructions;
    for (int size = Code.size(code.getFirst(), code.getLast()); size < 65535; size++) {
      code.insert(new InsnNode(NOP));
    }
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);

    Result result =
        new Transformer(Options.DEFAULT, Target.SELF_CONTAINED)
            .transform(NAME, writer.toByteArray(), "");

    assertThat(result.failure().cause()).contains("constant-handle", "a limit of the JVM");
    assertThat(outcomes(result)).containsExactly("fence direct", "constant-handle kept");
    assertThat(call(result)).isEqualTo(new TwoRules().call());
  }

  @Test
  void onlyBytesThatCannotBeParsedAreCalledMalformed() {
    byte[] whole = Rewritten.read(NAME);
    Transformer transformer = new Transformer(Options.DEFAULT, Target.SELF_CONTAINED);

    Result result = transformer.transform(NAME, Arrays.copyOf(whole, whole.length - 40), "");

    assertThat(result.failure().cause()).contains("malformed");
    assertThat(result.changed()).isFalse();
    assertThat(result.failure().partlyRewritten()).isFalse();
  }

  /** An empty attribute that ASM does not know. */
  static Attribute unknown(String name, boolean isInsideCode) {
    return new Attribute(name) {
      @Override
      public boolean isCodeAttribute() {
        return isInsideCode;
      }

      @Override
      protected ByteVector write(ClassWriter writer, byte[] code, int size, int stack, int locals) {
        return new ByteVector();
      }
    };
  }

  /** The JVM ignores these names inside code, and would reject them on the method. */
  @ParameterizedTest
  @ValueSource(strings = {"Code", "Exceptions", "Signature", "MethodParameters"})
  void anUnknownAttributeOfChangedCodeDoesNotMoveToItsMethod(String name) throws Exception {
    ClassNode node = new ClassNode();
    new ClassReader(Rewritten.read(NAME)).accept(node, 0);
    Classes.method(node, "call", "()Ljava/lang/Object;").attrs =
        List.of(unknown(name, true), unknown("OfTheMethod", false));
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    byte[] odd = writer.toByteArray();
    Object expected = call(new Result(Map.of(NAME, odd), List.of(), null));

    Result result =
        new Transformer(Options.DEFAULT, Target.SELF_CONTAINED).transform(NAME, odd, "");

    assertThat(outcomes(result)).contains("fence direct");
    assertThat(call(result)).isEqualTo(expected);
    ClassNode after = new ClassNode();
    new ClassReader(result.classes().get(NAME)).accept(after, 0);
    assertThat(Classes.method(after, "call", "()Ljava/lang/Object;").attrs)
        .extracting(attribute -> attribute.type)
        .containsExactly("OfTheMethod");
  }
}
