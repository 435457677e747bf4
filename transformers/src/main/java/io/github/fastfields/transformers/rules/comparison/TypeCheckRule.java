package io.github.fastfields.transformers.rules.comparison;

import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Rule;

/**
 * Turns an exact class test into an instance test, where that cannot change what the code does:
 *
 * <pre>{@code
 * if (o == null || o.getClass() != tclass) fullCheck(o);  // does nothing for any tclass instance
 * return o.getClass() == c || c.isInstance(o);
 * }</pre>
 */
public final class TypeCheckRule implements Rule {
  @Override
  public boolean mayApply(ClassScan scan) {
    return ClassTestScan.findsCandidate(scan);
  }

  @Override
  public void apply(ClassEdit edit) {
    new ClassTestSites(edit).rewrite();
  }
}
