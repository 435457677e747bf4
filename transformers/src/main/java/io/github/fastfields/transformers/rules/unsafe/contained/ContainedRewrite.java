package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.UnsafeSite;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Rule;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * The unsafe rule for output that names only JDK types. With no runtime to fall back on, a site is
 * rewritten only where its field, its object's class and its values' types are all proven.
 *
 * <p>This runs at build time alone, so unlike the other rules it is free to use lambdas.
 */
public final class ContainedRewrite implements Rule {
  private static final String REMOVED = "// removed: nothing needs the offset";

  @Override
  public boolean mayApply(ClassScan scan) {
    return UnsafeUse.mayBeIn(scan);
  }

  @Override
  public void apply(ClassEdit edit) {
    ClassProof proof = new ClassProof(edit.node(), edit.classes());
    OffsetRemoval removal = new OffsetRemoval(edit, proof);
    ProvenAccessors accessors = new ProvenAccessors(edit);
    Map<UnsafeUse, ProvenAccess> proven = new LinkedHashMap<>();
    for (UnsafeSite site : proof.sites()) {
      UnsafeUse use = site.use();
      ProvenAccess access = proof.accessAt(use.instruction());
      if (removal.removes(use)) {
        use.report(edit, site.direct(REMOVED));
      } else if (access == null) {
        use.report(edit, site.kept(refusalOf(site, proof, removal)));
      } else {
        use.report(edit, site.direct(accessors.describe(site, access)));
        proven.put(use, access);
      }
    }
    proven.forEach(accessors::redirect);
    accessors.finish();
    removal.apply();
    JdkStandIns.apply(edit);
  }

  private static Reason refusalOf(UnsafeSite site, ClassProof proof, OffsetRemoval removal) {
    Operation operation = site.operation();
    boolean isQuery = operation.action() == Action.OBJECT_FIELD_OFFSET;
    if (!isQuery && !UnsafeSite.hasBase(operation)) {
      return Refusals.NOT_A_FIELD;
    } else if (!site.use().isCall()) {
      return Refusals.METHOD_REFERENCE;
    }
    return isQuery ? removal.refusalOf(site.use()) : proof.refusalAt(site.use().instruction());
  }
}
