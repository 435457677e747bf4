package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.runtime.abi.ValueType;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.DeclaredTypes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.rules.unsafe.offset.OffsetResolver;
import io.github.fastfields.transformers.rules.unsafe.offset.ResolvedValue;
import io.github.fastfields.transformers.rules.unsafe.site.KnownField;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeSite;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassScan;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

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

  /** The stores of the class that {@code classes} is about. */
  static IllTypedStores in(ClassNode node, Classes classes) {
    IllTypedStores stores = new IllTypedStores();
    stores.add(node, classes);
    return stores;
  }

  boolean reach(KnownField field) {
    return fields.contains(field.label());
  }

  private void add(ClassScan scan, Classes classes) {
    ClassNode node =
        UnsafeUse.mayBeIn(scan) ? classes.findOriginal(scan.reader().getClassName()) : null;
    if (node != null) {
      add(node, classes.around(node));
    }
  }

  private void add(ClassNode node, Classes classes) {
    OffsetResolver offsets = new OffsetResolver(classes);
    for (MethodNode method : node.methods) {
      for (AbstractInsnNode at : method.instructions) {
        Operation store = UnsafeInstructions.refusedCall(at);
        if (store == null
            || !store.action().isAccess()
            || !store.action().writes()
            || store.isNativeOnly()) {
          continue;
        }
        Flow flow = classes.flow(node, method);
        ResolvedValue offset = flow == null ? null : offsets.operandOf(flow, at, UnsafeSite.OFFSET);
        KnownField field = offset == null ? null : KnownField.of(offset, classes);
        if (flow != null
            && field != null
            && !fits(store, field, at, new DeclaredTypes(node.name, method, flow), classes)) {
          fields.add(field.label());
        }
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
