package io.github.fastfields.transformers.rules.handle;

import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Rule;

/**
 * Lets the JIT see a field updater or a VarHandle as a constant when it is held in a field that is
 * not {@code static final}:
 *
 * <pre>{@code
 * updater.get(node)   becomes   updater == PINNED ? PINNED.get(node) : updater.get(node)
 * }</pre>
 *
 * The field is still read every time, so it may change in any way. A handle that each instance
 * makes from the same constants is made once, if no code can tell.
 */
public final class ConstantHandleRule implements Rule {
  @Override
  public boolean mayApply(ClassScan scan) {
    return HandleScan.findsCandidate(scan);
  }

  @Override
  public void apply(ClassEdit edit) {

    HandleSites sites = new HandleSites(edit);
    SharedHandles shared = new SharedHandles(edit);
    // Both have decided by now, on the code as it was compiled.
    sites.rewrite();
    shared.rewrite();
  }
}
