package io.github.fastfields.transformers.testing;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.fastfields.transformers.Options;
import io.github.fastfields.transformers.Transformer;
import io.github.fastfields.transformers.model.Result;
import io.github.fastfields.transformers.model.RuleId;
import io.github.fastfields.transformers.model.Target;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.util.Printer;

/** Looks into rewritten classes. */
public final class Listing {
  private Listing() {}

  public static ClassNode classOf(Rewritten rewritten, Class<?> type) {
    ClassNode node = new ClassNode();
    new ClassReader(rewritten.classes().get(Type.getInternalName(type))).accept(node, 0);
    return node;
  }

  public static MethodNode method(Rewritten rewritten, Class<?> type, String name) {
    return classOf(rewritten, type).methods.stream()
        .filter(method -> method.name.equals(name))
        .findFirst()
        .orElseThrow();
  }

  /** Each instruction as its opcode's name, or for a call as the name of the method. */
  public static List<String> of(Rewritten rewritten, Class<?> type, String name) {
    return Stream.of(method(rewritten, type, name).instructions.toArray())
        .filter(instruction -> instruction.getOpcode() >= 0)
        .map(at -> at instanceof MethodInsnNode call ? call.name : Printer.OPCODES[at.getOpcode()])
        .toList();
  }

  /** Asserts that a second pass of a rule over its own output changes nothing. */
  public static void assertSettled(Rewritten rewritten, RuleId rule) {
    Options options = Options.of(List.of(rule.label()), List.of(), List.of());
    Transformer again = new Transformer(options, Target.WITH_RUNTIME);
    Map<String, byte[]> classes = rewritten.classes();
    classes.forEach(
        (name, bytes) -> {
          Result result = again.transform(name, bytes, "", Rewritten.shippedWith(classes));
          assertThat(result.failure()).isNull();
          assertThat(result.classes()).as("second pass over %s", name).isEmpty();
        });
  }
}
