package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.runtime.abi.Action;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeSite;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.List;

/**
 * The unsafe rule for output that names only JDK types. With no runtime to fall back on, a site is
 * rewritten only where its field, its object's class and its values' types are all proven.
 *
 * <p>This runs at build time alone, so unlike the rules it is free to use lambdas.
 */
public final class ContainedRewrite {
  private static final String REMOVED = "// removed: nothing needs the offset";

  private final ClassProof proof;
  private final OffsetRemoval removal;
  private final ProvenAccessors accessors;

  private ContainedRewrite(ClassEdit edit) {
    this.proof = new ClassProof(edit.node(), edit.classes());
    this.removal = new OffsetRemoval(edit, proof);
    this.accessors = new ProvenAccessors(edit);
  }

  /** Reports every site and rewrites the proven ones. */
  public static void apply(ClassEdit edit, List<UnsafeSite> sites) {
    ContainedRewrite rewrite = new ContainedRewrite(edit);
    for (UnsafeSite site : sites) {
      site.report(edit, rewrite.decide(site));
    }
    for (UnsafeSite site : sites) {
      ProvenAccess access = rewrite.proof.accessAt(site.use().instruction());
      if (access != null && !rewrite.removal.removes(site.use())) {
        rewrite.accessors.redirect(site.use(), access);
      }
    }
    rewrite.accessors.finish();
    rewrite.removal.apply();
    JdkStandIns.apply(edit);
  }

  private Decision decide(UnsafeSite site) {
    UnsafeUse use = site.use();
    if (removal.removes(use)) {
      return site.direct(REMOVED);
    }
    ProvenAccess access = proof.accessAt(use.instruction());
    if (access == null) {
      return site.kept(refusalOf(site));
    }

    return site.direct(accessors.describe(site, access));
  }

  private Reason refusalOf(UnsafeSite site) {
    Operation operation = site.operation();
    boolean isQuery = operation.action() == Action.OBJECT_FIELD_OFFSET;
    if (!isQuery && (!operation.action().isAccess() || operation.isNativeOnly())) {
      return Refusals.NOT_A_FIELD;
    } else if (!site.use().isCall()) {
      return Refusals.METHOD_REFERENCE;
    }
    return isQuery ? removal.refusalOf(site.use()) : proof.refusalAt(site.use().instruction());
  }
}
