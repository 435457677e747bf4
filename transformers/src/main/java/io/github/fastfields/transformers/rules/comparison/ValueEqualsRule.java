package io.github.fastfields.transformers.rules.comparison;

import static org.objectweb.asm.Opcodes.ACC_VOLATILE;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Rule;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Turns an {@code equals} that compares a few primitive fields one after the other into one
 * comparison without a branch. Whatever comes before the first field, the class test above all,
 * stays.
 *
 * <pre>{@code
 * x == that.x && y == that.y   becomes   ((x ^ that.x) | (y ^ that.y)) == 0
 * }</pre>
 */
public final class ValueEqualsRule implements Rule {
  /** Past these, reading every field costs more than the branches do. */
  private static final int FIELD_LIMIT = 8;

  private static final int BYTE_LIMIT = 32;

  private static final String DESCRIPTOR = "(Ljava/lang/Object;)Z";
  private static final Reason TOO_LARGE =
      new Reason(
          "value-too-large",
          "It compares more than " + FIELD_LIMIT + " fields or " + BYTE_LIMIT + " bytes.",
          "Nothing is needed: stopping at the first difference is faster.");
  private static final Reason VOLATILE =
      new Reason(
          "volatile-field",
          "Reading a volatile field that the original would skip is not the same.",
          "Nothing is needed.");

  @Override
  public boolean mayApply(ClassScan scan) {
    if (!scan.hasText(DESCRIPTOR)) {
      return false;
    }
    ClassNode declarations = new ClassNode();
    scan.reader().accept(declarations, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
    return Classes.method(declarations, "equals", DESCRIPTOR) != null;
  }

  @Override
  public void apply(ClassEdit edit) {
    MethodNode method = Classes.method(edit.node(), "equals", DESCRIPTOR);
    if (method == null || !Code.keepsThis(method) || !method.tryCatchBlocks.isEmpty()) {
      return;
    }
    ComparisonChain chain = RecordEquals.find(edit.node(), method);
    boolean isRecord = chain != null;
    chain = isRecord ? chain : new ChainFinder(edit, method).find();
    if (chain == null || chain.fields().size() < 2) {
      return;
    }
    Reason obstacle = obstacle(chain);
    Decision fused = Decision.direct("equals", null, chain.before(), chain.after());
    edit.report(method, chain.start(), fused.unless(obstacle));
    if (obstacle != null) {
      return;
    }
    if (isRecord) {
      RecordEquals.addClassTest(edit.node(), method, chain);
    }
    new ChainFusion(edit, method, chain).rewrite();
  }

  private static @Nullable Reason obstacle(ComparisonChain chain) {
    int bytes = 0;
    for (FieldComparison test : chain.fields()) {
      if (Code.has(test.field().access, ACC_VOLATILE)) {
        return VOLATILE;
      }
      bytes += test.bytes();
    }
    return bytes > BYTE_LIMIT || chain.fields().size() > FIELD_LIMIT ? TOO_LARGE : null;
  }
}
