package io.github.fastfields.transformers.analysis;

import io.github.fastfields.transformers.model.ClassSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The edited class and those that it refers to, each parsed and analysed at most once. What is read
 * here need not be what the JVM will load, so a rule may guess from it but checks at run time what
 * it relies on.
 */
public final class Classes {
  /** Ends the walk up a hierarchy that malformed input has made circular. */
  private static final int DEPTH_LIMIT = 64;

  private final ClassNode edited;
  private final ClassSource source;
  private final int parsing;
  private final Map<String, @Nullable ClassNode> parsed = new HashMap<>();
  private final Map<MethodNode, @Nullable Flow> flows = new HashMap<>();

  /** Takes the {@link ClassReader} options with which to parse the other classes. */
  public Classes(ClassNode edited, ClassSource source, int parsing) {
    this.parsing = parsing;
    this.edited = edited;
    this.source = source;
    parsed.put(edited.name, edited);
  }

  /** The class, or null if it cannot be read. */
  public @Nullable ClassNode find(String internalName) {
    if (!parsed.containsKey(internalName)) {
      parsed.put(internalName, parse(source.find(internalName)));
    }
    return parsed.get(internalName);
  }

  /** The data flow of a method, or null if it is too large or does not verify. */
  public @Nullable Flow flow(ClassNode owner, MethodNode method) {
    if (!flows.containsKey(method)) {
      flows.put(method, Flow.of(owner.name, method));
    }
    return flows.get(method);
  }

  /** Drops what is known of a method that has been edited. */
  public void forget(MethodNode method) {
    flows.remove(method);
  }

  /** A class and all others that may use its private members, or null if one cannot be read. */
  public @Nullable List<ClassNode> nestOf(ClassNode node) {
    Set<String> names = new LinkedHashSet<>(List.of(node.name, hostOf(node)));
    ClassNode host = find(hostOf(node));
    if (host != null && host.nestMembers != null) {
      names.addAll(host.nestMembers);
    }
    List<ClassNode> nest = new ArrayList<>();
    for (String name : names) {
      ClassNode member = find(name);
      if (member == null) {
        return null;
      }
      nest.add(member);
    }
    return nest;
  }

  /**
   * Whether a class comes from the same source file as the edited one. Only then is what is read of
   * it sure to be what the JVM loads; any other may come from another version of its jar.
   */
  public boolean isCompiledTogether(ClassNode node) {
    boolean hasNests = (edited.version & 0xFFFF) >= Opcodes.V11;
    return hasNests
        ? hostOf(node).equals(hostOf(edited))
        : outermost(node).equals(outermost(edited));
  }

  private static String outermost(ClassNode node) {
    String name = node.name;
    for (InnerClassNode inner : node.innerClasses) {
      // The table lists every enclosing class. Local and anonymous ones do not name theirs.
      if (inner.outerName != null
          && node.name.startsWith(inner.outerName + "$")
          && inner.outerName.length() < name.length()) {
        name = inner.outerName;
      }
    }
    return name;
  }

  /** The field that an instruction accesses, if its class is compiled with the edited one. */
  public @Nullable Member<FieldNode> resolveTrusted(FieldInsnNode access) {
    Member<FieldNode> field = resolve(access);
    ClassNode named = find(access.owner);
    return field != null
            && named != null
            && isCompiledTogether(named)
            && isCompiledTogether(field.owner())
        ? field
        : null;
  }

  private static String hostOf(ClassNode node) {
    return node.nestHostClass == null ? node.name : node.nestHostClass;
  }

  private @Nullable ClassNode parse(byte @Nullable [] bytes) {
    if (bytes == null) {
      return null;
    }
    try {
      ClassNode node = new ClassNode();
      new ClassReader(bytes).accept(node, parsing);
      return node;
    } catch (RuntimeException unreadable) {
      // That class is reported when its own turn comes.
      return null;
    }
  }

  /** The field that an instruction accesses, as in JVMS 5.4.3.2, or null if it is not found. */
  public @Nullable Member<FieldNode> resolve(FieldInsnNode access) {
    return resolve(access, access.owner, new HashSet<>());
  }

  private @Nullable Member<FieldNode> resolve(
      FieldInsnNode access, String owner, Set<String> seen) {
    ClassNode node = seen.size() < DEPTH_LIMIT && seen.add(owner) ? find(owner) : null;
    if (node == null) {
      return null;
    }
    FieldNode field = field(node, access.name, access.desc);
    if (field != null) {
      return new Member<>(node, field, field.access);
    }
    for (String parent : node.interfaces) {
      Member<FieldNode> found = resolve(access, parent, seen);
      if (found != null) {
        return found;
      }
    }
    return node.superName == null ? null : resolve(access, node.superName, seen);
  }

  /** The method that a call names, in that class or its nearest superclass, or null. */
  public @Nullable Member<MethodNode> resolve(MethodInsnNode call) {
    ClassNode node = find(call.owner);
    for (int depth = 0; node != null && depth < DEPTH_LIMIT; depth++) {
      Member<MethodNode> found = declaredBy(node, call);
      if (found != null) {
        return found;
      }
      node = node.superName == null ? null : find(node.superName);
    }
    return null;
  }

  /** The method that a call names, if the edited class itself declares it. */
  public @Nullable Member<MethodNode> resolveOwn(MethodInsnNode call) {
    return call.owner.equals(edited.name) ? declaredBy(edited, call) : null;
  }

  private static @Nullable Member<MethodNode> declaredBy(ClassNode node, MethodInsnNode call) {
    MethodNode method = method(node, call.name, call.desc);
    return method == null ? null : new Member<>(node, method, method.access);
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
