package io.github.fastfields.transformers.rules.unsafe;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.rules.unsafe.contained.ContainedRewrite;
import io.github.fastfields.transformers.rules.unsafe.offset.OffsetResolver;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeSite;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Rule;
import java.util.ArrayList;
import java.util.List;

/**
 * Rewrites the calls that the JDK refuses, such as {@code UNSAFE.getIntVolatile(node, STATE)}: to a
 * direct access where that acts as Unsafe does on one known field, and otherwise to a linked one,
 * if the mode links at all.
 */
public final class UnsafeRule implements Rule {
  private static final Reason FASTER_ON_UNSAFE =
      new Reason(
          "faster-on-unsafe",
          "It runs on Unsafe, which the agent keeps working. Nothing else would be faster.",
          "Nothing is needed. With link=true or strict=true it is checked.",
          true);

  @Override
  public boolean mayApply(ClassScan scan) {
    return UnsafeUse.mayBeIn(scan);
  }

  @Override
  public void apply(ClassEdit edit) {
    List<UnsafeSite> sites = find(edit);
    String linker = edit.target().linker();
    if (linker == null) {
      ContainedRewrite.apply(edit, sites);
      return;
    }
    UnsafeCompanions companions = new UnsafeCompanions(edit, linker);
    for (UnsafeSite site : sites) {
      site.report(edit, rewrite(edit, site, companions));
    }
    if (edit.target().has(Target.Jvm.MAY_LACK_MEMBERS)) {
      UnrefusedUses.rewrite(edit, companions);
    }
    companions.finish();
  }

  /** Finds and analyses every site before any is edited, since edits would hide the offsets. */
  private static List<UnsafeSite> find(ClassEdit edit) {
    OffsetResolver values = new OffsetResolver(edit.classes());
    List<UnsafeSite> sites = new ArrayList<>();
    for (UnsafeUse use : UnsafeUse.allIn(edit.node())) {
      Operation operation = Operation.find(use.name(), use.descriptor());
      if (operation != null) {
        sites.add(UnsafeSite.analyze(edit, values, use, operation));
      }
    }
    return sites;
  }

  private static Decision rewrite(ClassEdit edit, UnsafeSite site, UnsafeCompanions companions) {
    UnsafeUse use = site.use();
    Reason obstacle = use.obstacle();
    if (obstacle != null) {
      return site.kept(obstacle);
    }
    Target target = edit.target();
    boolean isLinked = target.mode().linksUnsafe() || mayMeetFlatField(site.operation(), target);
    DirectAccessor direct = DirectAccessor.of(edit, site);
    if (!isLinked
        && (direct == null || (target.has(Target.Jvm.C1_ONLY) && !direct.isInstruction()))) {
      return site.kept(
          target.has(Target.Jvm.ALLOWS_UNSAFE) ? Reason.JDK_ALLOWS_UNSAFE : FASTER_ON_UNSAFE);
    }
    UnsafeCompanion home = companions.next();
    String general = home.addGeneralPath(site, isLinked);
    if (direct != null) {
      return direct.add(home.companion, home.fields(), general);
    }
    use.redirect(edit, home.name(), general);
    return site.linked();
  }

  /**
   * Unsafe would take such a field's bytes for a reference, so no mode may leave the call to it.
   */
  private static boolean mayMeetFlatField(Operation operation, Target target) {
    return target.has(Target.Jvm.MAY_FLATTEN_FIELDS)
        && operation.action().isAccess()
        && operation.type() == ValueType.REFERENCE;
  }
}
