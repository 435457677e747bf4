package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_ENUM;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.spi.ClassScan;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;

/** The private members that the shipped classes may reach by reflection, which must stay. */
final class ReflectedNames {
  private final Set<String> strings = new HashSet<>();

  /** The classes that are named by a class which lists fields. */
  private final Set<String> listed = new HashSet<>();

  static ReflectedNames among(Classes classes) {
    return classes.remember(ReflectedNames.class, "", () -> new ReflectedNames(classes));
  }

  private ReflectedNames(Classes classes) {
    classes.forEachShipped(bytes -> add(new ClassScan(bytes)));
  }

  ReflectedNames(ClassScan oneClass) {
    add(oneClass);
  }

  boolean mayReach(ClassNode declarer, String member) {
    return strings.contains(member) || listed.contains(declarer.name);
  }

  private void add(ClassScan scan) {
    Set<String> own = new HashSet<>(scan.strings());
    // An enum has the name of each constant as a string.
    if (Code.has(scan.reader().getAccess(), ACC_ENUM)) {
      for (FieldNode field : scan.node().fields) {
        if (Code.has(field.access, ACC_ENUM)) {
          own.remove(field.name);
        }
      }
    }
    strings.addAll(own);
    if (scan.hasText("getDeclaredFields")) {
      listed.addAll(scan.classes());
      own.forEach(text -> listed.add(text.replace('.', '/')));
    }
  }
}
