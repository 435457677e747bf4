package io.github.fastfields.transformers.analysis;

import io.github.fastfields.transformers.model.ClassSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The classes that the edited class refers to, parsed on demand. What is read here need not be what
 * the JVM will load, so a rule may guess from it but checks at run time what it relies on.
 */
public final class Classes {
  /** Ends the walk up a hierarchy that malformed input has made circular. */
  private static final int DEPTH_LIMIT = 64;

  private final ClassNode edited;
  private final ClassSource source;
  private final Map<String, @Nullable ClassNode> parsed = new HashMap<>();

  public Classes(ClassNode edited, ClassSource source) {
    this.edited = edited;
    this.source = source;
    parsed.put(edited.name, edited);
  }

  /** The class, or null if it cannot be read. Only the edited one has frames and line numbers. */
  public @Nullable ClassNode find(String internalName) {
    if (!parsed.containsKey(internalName)) {
      parsed.put(internalName, parse(source.find(internalName)));
    }
    return parsed.get(internalName);
  }

  /** Whether a class is the edited one or its nestmate, and so is the version that will load. */
  public boolean isInNest(String internalName) {
    ClassNode node = find(internalName);
    return node != null && hostOf(node).equals(hostOf(edited));
  }

  private static String hostOf(ClassNode node) {
    return node.nestHostClass == null ? node.name : node.nestHostClass;
  }

  private static @Nullable ClassNode parse(byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    }
    try {
      ClassNode node = new ClassNode();
      new ClassReader(bytes).accept(node, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
      return node;
    } catch (RuntimeException unreadable) {
      // That class is reported when its own turn comes.
      return null;
    }
  }

  /** The class that declares a field which code names on {@code owner}, as in JVMS 5.4.3.2. */
  public @Nullable ClassNode declarerOfField(String owner, String name, String descriptor) {
    return declarerOfField(owner, name, descriptor, new HashSet<>());
  }

  private @Nullable ClassNode declarerOfField(
      String owner, String name, String descriptor, Set<String> seen) {
    ClassNode node = seen.size() < DEPTH_LIMIT && seen.add(owner) ? find(owner) : null;
    if (node == null || field(node, name, descriptor) != null) {
      return node;
    }
    for (String parent : node.interfaces) {
      ClassNode found = declarerOfField(parent, name, descriptor, seen);
      if (found != null) {
        return found;
      }
    }
    return node.superName == null ? null : declarerOfField(node.superName, name, descriptor, seen);
  }

  /** The nearest of {@code owner} and its superclasses that declares a method. */
  public @Nullable ClassNode declarerOfMethod(String owner, String name, String descriptor) {
    ClassNode node = find(owner);
    for (int depth = 0; node != null && depth < DEPTH_LIMIT; depth++) {
      if (method(node, name, descriptor) != null) {
        return node;
      }
      node = node.superName == null ? null : find(node.superName);
    }
    return null;
  }

  /** The field that {@code node} itself declares; a null descriptor matches any. */
  public static @Nullable FieldNode field(
      ClassNode node, String name, @Nullable String descriptor) {
    for (FieldNode field : node.fields) {
      if (field.name.equals(name) && (descriptor == null || field.desc.equals(descriptor))) {
        return field;
      }
    }
    return null;
  }

  /** The method that {@code node} itself declares. */
  public static @Nullable MethodNode method(ClassNode node, String name, String descriptor) {
    for (MethodNode method : node.methods) {
      if (method.name.equals(name) && method.desc.equals(descriptor)) {
        return method;
      }
    }
    return null;
  }
}
