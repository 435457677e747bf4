package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.DeclaredTypes;
import io.github.fastfields.transformers.rules.unsafe.KnownField;
import io.github.fastfields.transformers.rules.unsafe.UnsafeSite;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassScan;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;

/**
 * The fields into which Unsafe may store what their type forbids: a marker of another class, or a
 * byte in a {@code boolean}. Plain Java code can read such a marker and pass it on as the declared
 * type. Unsafe would accept it, where a VarHandle or an updater throws.
 */
final class IllTypedStores {
  private final Set<String> fields = new HashSet<>();

  /** The stores of all the shipped classes. */
  static IllTypedStores among(Classes classes) {
    return classes.remember(
        IllTypedStores.class,
        "",
        () -> {
          IllTypedStores stores = new IllTypedStores();
          classes.forEachShipped(bytes -> stores.add(new ClassScan(bytes), classes));
          return stores;
        });
  }

  /** The stores among one class's sites. */
  static IllTypedStores in(List<UnsafeSite> sites, Classes classes) {
    IllTypedStores stores = new IllTypedStores();
    stores.add(sites, classes);
    return stores;
  }

  boolean reach(KnownField field) {
    return fields.contains(field.label());
  }

  private void add(ClassScan scan, Classes classes) {
    ClassNode node =
        UnsafeUse.mayBeIn(scan) ? classes.findOriginal(scan.reader().getClassName()) : null;
    if (node != null) {
      Classes around = classes.around(node);
      add(UnsafeSite.allIn(node, around), around);
    }
  }

  private void add(List<UnsafeSite> sites, Classes classes) {
    for (UnsafeSite site : sites) {
      Operation store = site.operation();
      if (UnsafeSite.hasBase(store)
          && store.action().writes()
          && site.types() != null
          && site.field() != null
          && !fits(store, site.field(), site.use().instruction(), site.types(), classes)) {
        fields.add(site.field().label());
      }
    }
  }

  private static boolean fits(
      Operation store,
      KnownField field,
      AbstractInsnNode at,
      DeclaredTypes types,
      Classes classes) {
    if (field.descriptor().length() <= 1) {
      // Any bits are a value of the other primitive types.
      return !field.descriptor().equals("Z") || store.type() == ValueType.BOOLEAN;
    }
    Set<Type> stored = types.of(at, types.flow().operandCount(at) - 1);
    return store.type() == ValueType.REFERENCE
        && new Subtypes(classes).allFit(stored, Type.getType(field.descriptor()));
  }
}
