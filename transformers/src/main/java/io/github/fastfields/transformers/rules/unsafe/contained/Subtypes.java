package io.github.fastfields.transformers.rules.unsafe.contained;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.DeclaredTypes;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;

/** Proves that a value is null or an instance of a type, from its static types. */
final class Subtypes {
  private static final Type OBJECT = Type.getType(Object.class);

  private final Classes classes;

  Subtypes(Classes classes) {
    this.classes = classes;
  }

  boolean allFit(Set<Type> types, Type target) {
    return types.stream().allMatch(type -> isSubtype(type, target));
  }

  private boolean isSubtype(Type type, Type target) {
    if (type.equals(target)) {
      return true;
    } else if (type.getSort() == Type.ARRAY) {
      return target.getSort() == Type.ARRAY
          ? isSubtype(DeclaredTypes.elementOf(type), DeclaredTypes.elementOf(target))
          : target.equals(OBJECT);
    }
    return type.getSort() == Type.OBJECT
        && target.getSort() == Type.OBJECT
        && (target.equals(OBJECT)
            || inherits(type.getInternalName(), target.getInternalName(), new HashSet<>()));
  }

  private boolean inherits(String name, String ancestor, Set<String> seen) {
    if (name.equals(ancestor)) {
      return true;
    } else if (!seen.add(name)) {
      return false;
    }
    ClassNode node = name.startsWith("java/") ? null : classes.find(name);
    return node == null
        ? inheritsInJdk(name, ancestor)
        : Stream.concat(Stream.ofNullable(node.superName), node.interfaces.stream())
            .anyMatch(parent -> inherits(parent, ancestor, seen));
  }

  private static boolean inheritsInJdk(String name, String ancestor) {
    try {
      return jdkClass(ancestor).isAssignableFrom(jdkClass(name));
    } catch (ClassNotFoundException notInThisJdk) {
      return false;
    }
  }

  private static Class<?> jdkClass(String name) throws ClassNotFoundException {
    return Class.forName(name.replace('/', '.'), false, ClassLoader.getPlatformClassLoader());
  }
}
