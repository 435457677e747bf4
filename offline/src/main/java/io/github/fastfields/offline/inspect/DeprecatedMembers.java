package io.github.fastfields.offline.inspect;

import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassScan;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds uses of the members of Unsafe that deny allows, but that are to be removed all the same.
 */
final class DeprecatedMembers {
  private static final Pattern NAME =
      Pattern.compile(
          "arrayIndexScale|addressSize|(load|store|full)Fence|(un)?park|getLoadAverage"
              + "|ARRAY_[A-Z]+_(BASE_OFFSET|INDEX_SCALE)|ADDRESS_SIZE|INVALID_FIELD_OFFSET");

  private DeprecatedMembers() {}

  /** Their names, in the order of the alphabet. */
  static SortedSet<String> in(ClassScan scan) {
    SortedSet<String> names = new TreeSet<>();
    if (scan.classes().contains(UnsafeUse.UNSAFE)) {
      for (MethodNode method : scan.node().methods) {
        for (AbstractInsnNode at : method.instructions) {
          if (at instanceof MethodInsnNode call && call.owner.equals(UnsafeUse.UNSAFE)) {
            names.add(call.name);
          } else if (at instanceof FieldInsnNode field && field.owner.equals(UnsafeUse.UNSAFE)) {
            names.add(field.name);
          }
        }
      }
    }
    names.removeIf(name -> !NAME.matcher(name).matches());
    return names;
  }
}
