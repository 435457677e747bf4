package io.github.fastfields.transformers.spi;

import static io.github.fastfields.transformers.model.RuleId.CONSTANT_HANDLE;
import static io.github.fastfields.transformers.model.RuleId.LOCK_ELISION;
import static io.github.fastfields.transformers.model.RuleId.TYPE_CHECK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ATHROW;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.model.Outcome;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.testing.BytesLoader;
import io.github.fastfields.transformers.testing.FullStack;
import io.github.fastfields.transformers.testing.Listing;
import io.github.fastfields.transformers.testing.Rewritten;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

class FirstUseTest {

  private final List<String> requests = new ArrayList<>();

  private static Rewritten rewrite() {
    Rewritten rewritten =
        Rewritten.of(
            FirstUses.class, Target.SELF_CONTAINED, CONSTANT_HANDLE, TYPE_CHECK, LOCK_ELISION);
    assertThat(rewritten.sites()).hasSize(5).allMatch(site -> site.outcome() == Outcome.DIRECT);
    return rewritten;
  }

  private ClassLoader recordingLoader(Rewritten rewritten) {
    return new BytesLoader(rewritten.classes()) {
      @Override
      protected synchronized Class<?> loadClass(String name, boolean resolve)
          throws ClassNotFoundException {
        requests.add(name);
        return super.loadClass(name, resolve);
      }
    };
  }

  private static Runnable instanceIn(ClassLoader loader) throws ReflectiveOperationException {
    return (Runnable) loader.loadClass(FirstUses.class.getName()).getConstructor().newInstance();
  }

  private static int gainOfThreeRuns(Runnable uses) {
    int before = ((IntSupplier) uses).getAsInt();
    uses.run();
    uses.run();
    uses.run();
    return ((IntSupplier) uses).getAsInt() - before;
  }

  @Test
  void aStackOverflowAtFirstUseLeavesEverySiteWorking() throws Exception {
    Runnable uses = instanceIn(new BytesLoader(rewrite().classes()));

    FullStack.runAtEveryDepth(uses);

    assertThat(gainOfThreeRuns(uses)).isEqualTo(9);
  }

  @Test
  void aConstantThatCannotBeInitialisedLeavesTheOriginalOperation() throws Exception {
    Map<String, byte[]> classes = new HashMap<>(rewrite().classes());
    classes.replaceAll(
        (name, bytes) -> name.contains(Companion.MARKER) ? withFailingInitialiser(bytes) : bytes);

    assertThat(gainOfThreeRuns(instanceIn(new BytesLoader(classes)))).isEqualTo(9);
  }

  private static byte[] withFailingInitialiser(byte[] companion) {
    ClassNode node = new ClassNode();
    new ClassReader(companion).accept(node, 0);
    MethodNode initialiser = Classes.method(node, "<clinit>", "()V");
    if (initialiser != null) {
      initialiser.instructions.clear();
      initialiser.visitInsn(ACONST_NULL);
      initialiser.visitInsn(ATHROW);
    }
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    return writer.toByteArray();
  }

  @Test
  void buildTimeOutputLoadsItsGuardsWithTheClass() throws Exception {
    Rewritten rewritten = rewrite();
    Runnable uses = instanceIn(recordingLoader(rewritten));
    List<String> loaded = List.copyOf(requests);

    assertThat(gainOfThreeRuns(uses)).isEqualTo(9);

    assertThat(Stream.of(Listing.method(rewritten, FirstUses.class, "run").instructions.toArray()))
        .filteredOn(
            at -> at instanceof MethodInsnNode call && call.owner.contains(Companion.MARKER))
        .hasSize(5)
        .allMatch(at -> loaded.contains(((MethodInsnNode) at).owner.replace('/', '.')));
  }
}
