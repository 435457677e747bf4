package io.github.fastfields.transformers.rules.locking;

import static org.objectweb.asm.Opcodes.MONITORENTER;
import static org.objectweb.asm.Opcodes.MONITOREXIT;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Jumps;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Joins adjacent blocks that lock the same object:
 *
 * <pre>{@code
 * synchronized (lock) { first(); }
 * synchronized (lock) { second(); }
 * }</pre>
 */
public final class LockCoarseningRule implements Rule {
  /** The most bytes of bytecode from the first block's start to the last one's end. */
  static final int SIZE_LIMIT = 256;

  private static final String OPERATION = "synchronized";
  private static final Reason OTHER_OBJECT =
      new Reason(
          "lock-may-differ",
          "The two blocks read their lock from a variable or field that may change between them.",
          "Nothing is needed. To have them joined, keep the lock in a final field.");
  private static final Reason CODE_BETWEEN =
      new Reason(
          "code-between-blocks",
          "The code between the blocks may block, call out, throw or be seen by another thread.",
          "Nothing is needed.");
  private static final Reason TOO_LONG =
      new Reason(
          "merged-block-too-long",
          "The joined block would pass " + SIZE_LIMIT + " bytes of bytecode.",
          "Nothing is needed.");

  @Override
  public boolean mayApply(ClassScan scan) {
    return scan.countPastConstants(MONITORENTER) >= 2 && scan.countPastConstants(MONITOREXIT) >= 2;
  }

  @Override
  public void apply(ClassEdit edit) {
    for (MethodNode method : edit.methods()) {
      List<SynchronizedBlock> blocks = SynchronizedBlock.allIn(method);
      Flow flow = blocks.size() < 2 ? null : edit.flow(method);
      List<GapBetweenBlocks> joinable =
          flow == null ? List.of() : decide(edit, method, flow, blocks);
      if (!joinable.isEmpty()) {
        int held = method.maxLocals++;
        method.maxStack++;
        // Last first, since closing a gap takes away its second block's entry.
        for (int i = joinable.size() - 1; i >= 0; i--) {
          joinable.get(i).close(held);
        }
        edit.changed(method);
      }
    }
  }

  private static List<GapBetweenBlocks> decide(
      ClassEdit edit, MethodNode method, Flow flow, List<SynchronizedBlock> blocks) {
    List<GapBetweenBlocks> joinable = new ArrayList<>();
    Jumps jumps = new Jumps(method);
    Map<AbstractInsnNode, SynchronizedBlock> runStarts = new HashMap<>();
    for (SynchronizedBlock first : blocks) {
      GapBetweenBlocks gap = GapBetweenBlocks.after(method, jumps, first, blocks);
      if (gap == null || !first.namesSameLockAs(gap.second())) {
        continue;
      }
      SynchronizedBlock second = gap.second();
      SynchronizedBlock runStart = runStarts.getOrDefault(first.enter(), first);
      Reason obstacle = null;
      if (!new SameLock(edit, method, flow, jumps).holds(first, second)) {
        obstacle = OTHER_OBJECT;
      } else if (!gap.isHarmless(edit.node(), flow)) {
        obstacle = CODE_BETWEEN;
      } else if (Code.size(runStart.enter(), second.end()) > SIZE_LIMIT) {
        obstacle = TOO_LONG;
      }
      String block = "synchronized (" + first.lockText() + ") { ... }";
      String before = block + " " + block;
      if (obstacle == null) {
        runStarts.put(second.enter(), runStart);
        joinable.add(gap);
      }
      edit.report(
          method, second.enter(), Decision.direct(OPERATION, null, before, block).unless(obstacle));
    }
    return joinable;
  }
}
