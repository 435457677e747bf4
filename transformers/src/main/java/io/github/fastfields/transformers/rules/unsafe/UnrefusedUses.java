package io.github.fastfields.transformers.rules.unsafe;

import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassEdit;
import java.util.Map;

/**
 * Links the uses of members that {@code deny} leaves alone but the JDK is to remove, such as {@code
 * Unsafe.ARRAY_BYTE_BASE_OFFSET} and {@code UNSAFE.park(false, 0)}. Fences have a rule of their
 * own.
 */
final class UnrefusedUses {
  private static final Map<String, String> AFTER =
      Map.of(
          "park", "LockSupport.parkNanos(time)",
          "unpark", "LockSupport.unpark(thread)",
          "getLoadAverage", "operatingSystem.getSystemLoadAverage()",
          "addressSize", "ValueLayout.ADDRESS.byteSize()",
          "arrayIndexScale", "layout.byteSize()");

  private UnrefusedUses() {}

  static void rewrite(ClassEdit edit, UnsafeCompanions companions) {
    for (UnsafeUse use : UnsafeUse.ofUnrefusedMembersIn(edit.node())) {
      if (!use.isFence() && use.obstacle() == null) {
        UnsafeCompanion home = companions.next();
        String accessor = home.addStandIn(use.name(), use.accessorDescriptor());
        String after = AFTER.getOrDefault(use.name(), "the same number, from the runtime");
        edit.report(
            use.method(), use.instruction(), Decision.linked(use.name(), null, use.text(), after));
        use.redirect(edit, home.name(), accessor);
      }
    }
  }
}
