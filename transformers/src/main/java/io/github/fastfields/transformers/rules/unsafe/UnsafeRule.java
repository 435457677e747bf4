package io.github.fastfields.transformers.rules.unsafe;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.model.Target;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Companion;
import io.github.fastfields.transformers.spi.Rule;
import java.util.ArrayDeque;
import java.util.Deque;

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

  private final String linker;

  public UnsafeRule(String linker) {
    this.linker = linker;
  }

  @Override
  public boolean mayApply(ClassScan scan) {
    return UnsafeUse.mayBeIn(scan);
  }

  @Override
  public void apply(ClassEdit edit) {

    Deque<UnsafeCompanion> companions = new ArrayDeque<>();
    for (UnsafeSite site : UnsafeSite.allIn(edit.node(), edit.classes())) {
      site.use().report(edit, rewrite(edit, site, companions));
    }
    if (edit.target().has(Target.Jvm.MAY_LACK_MEMBERS)) {
      linkUnrefusedMembers(edit, companions);
    }
    for (UnsafeCompanion companion : companions) {
      companion.finish();
    }
  }

  /** The companion for the next site. Only a class with hundreds of sites needs a second. */
  private UnsafeCompanion next(ClassEdit edit, Deque<UnsafeCompanion> companions) {
    Companion companion = edit.companion();
    if (companions.isEmpty() || !companions.getLast().name().equals(companion.name())) {
      companions.add(new UnsafeCompanion(edit, companion, linker));
    }
    return companions.getLast();
  }

  /**
   * Links what {@code deny} leaves alone but the JDK is to remove, such as {@code
   * Unsafe.ARRAY_BYTE_BASE_OFFSET} and {@code UNSAFE.park(false, 0)}.
   */
  private void linkUnrefusedMembers(ClassEdit edit, Deque<UnsafeCompanion> companions) {
    for (UnsafeUse use : UnsafeUse.ofUnrefusedMembersIn(edit.node())) {
      if (!use.isFence() && use.obstacle() == null) {
        UnsafeCompanion home = next(edit, companions);
        String accessor = home.addStandIn(use.name(), use.accessorDescriptor());
        use.report(edit, Decision.linked(use.name(), null, use.text(), use.replacementText()));
        use.redirect(edit, home.name(), accessor);
      }
    }
  }

  private Decision rewrite(ClassEdit edit, UnsafeSite site, Deque<UnsafeCompanion> companions) {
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
    UnsafeCompanion home = next(edit, companions);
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
