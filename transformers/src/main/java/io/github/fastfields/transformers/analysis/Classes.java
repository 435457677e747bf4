package io.github.fastfields.transformers.analysis;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The edited class, and at build time its {@link Neighbours}. The agent has the edited class alone,
 * so every rule must be right when nothing else is found.
 */
public final class Classes {
  /** Ends the walk up a hierarchy that malformed input has made circular. */
  private static final int DEPTH_LIMIT = 64;

  private final ClassNode edited;
  private final Neighbours.Memory others;
  private final boolean shippedOnly;
  private final Map<MethodNode, @Nullable Flow> editedFlows = new HashMap<>();
  private @Nullable PrivateUses editedUses;

  /** With {@code shippedOnly}, only the classes that ship with the edited one are found. */
  public Classes(ClassNode edited, Neighbours neighbours, boolean shippedOnly) {
    this(edited, neighbours.memory(), shippedOnly);
  }

  private Classes(ClassNode edited, Neighbours.Memory others, boolean shippedOnly) {
    this.edited = edited;
    this.others = others;
    this.shippedOnly = shippedOnly;
  }

  /** The classes as a neighbour sees them when its own turn comes. */
  public Classes around(ClassNode neighbour) {
    return new Classes(neighbour, others, shippedOnly);
  }

  /** The class, or null if it cannot be read. */
  public @Nullable ClassNode find(String internalName) {
    return internalName.equals(edited.name) ? edited : findOriginal(internalName);
  }

  /** The same, but for the edited class's name it gives the class as its neighbours see it. */
  public @Nullable ClassNode findOriginal(String internalName) {
    return shippedOnly && !others.shipped().contains(internalName)
        ? null
        : others.find(internalName);
  }

  /** Reads every class that ships with the edited one, and passes over the malformed. */
  public void forEachShipped(Consumer<byte[]> action) {
    for (String name : others.shipped()) {
      byte[] bytes = others.read(name);
      try {
        if (bytes != null) {
          action.accept(bytes);
        }
      } catch (RuntimeException malformed) {
        // That class is reported when its own turn comes.
      }
    }
  }

  /** Works out a fact about a neighbour, or about all of them, once for all edited classes. */
  public <T> T remember(Class<T> kind, String subject, Supplier<T> maker) {
    String key = kind.getName() + " " + subject;
    if (!others.facts.containsKey(key)) {
      others.facts.put(key, maker.get());
    }
    return kind.cast(Objects.requireNonNull(others.facts.get(key)));
  }

  /** The data flow of a method, or null if it is too large or does not verify. */
  public @Nullable Flow flow(ClassNode owner, MethodNode method) {
    Map<MethodNode, @Nullable Flow> flows = Code.same(owner, edited) ? editedFlows : others.flows;
    if (!flows.containsKey(method)) {
      flows.put(method, Flow.of(owner.name, method));
    }
    return flows.get(method);
  }

  /** Drops what is known of a method that has been edited. */
  public void forget(MethodNode method) {
    editedFlows.remove(method);
    editedUses = null;
  }

  /**
   * Every instruction that may use a private member. Null if they cannot all be seen: a class of
   * the nest does not ship with the edited one, or a method handle constant has the member's name.
   */
  public @Nullable List<Reference> referencesTo(
      ClassNode declarer, String name, String descriptor) {
    List<Reference> found = new ArrayList<>();
    if (hostOf(declarer).equals(hostOf(edited))) {
      editedUses = editedUses == null ? new PrivateUses(List.of(edited), this) : editedUses;
      List<Reference> own = editedUses.of(declarer.name, name, descriptor);
      if (own == null || (edited.nestHostClass == null && edited.nestMembers == null)) {
        return own;
      }
      found.addAll(own);
    }
    PrivateUses nest = usesInNestOf(hostOf(declarer));
    List<Reference> all = nest == null ? null : nest.of(declarer.name, name, descriptor);
    if (all == null) {
      return null;
    }
    for (Reference reference : all) {
      if (!reference.user().name.equals(edited.name)) {
        found.add(reference);
      }
    }
    return found;
  }

  private @Nullable PrivateUses usesInNestOf(String hostName) {
    String key = "nest " + hostName;
    if (!others.facts.containsKey(key)) {
      List<ClassNode> nest = shippedNestOf(hostName);
      others.facts.put(key, nest == null ? false : new PrivateUses(nest, around(nest.get(0))));
    }
    return others.facts.get(key) instanceof PrivateUses uses ? uses : null;
  }

  /** The class files of the edited class's nest. Empty if one of them does not ship with it. */
  public List<byte[]> readShippedNest() {
    List<ClassNode> nest = shippedNestOf(hostOf(edited));
    List<byte[]> files = new ArrayList<>();
    for (ClassNode member : nest == null ? List.<ClassNode>of() : nest) {
      files.add(Objects.requireNonNull(others.read(member.name)));
    }
    return files;
  }

  /** A host and its members, or null if one of them does not ship with the edited class. */
  private @Nullable List<ClassNode> shippedNestOf(String hostName) {
    List<String> names = new ArrayList<>(List.of(hostName));
    List<ClassNode> nest = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      ClassNode member = others.shipped().contains(names.get(i)) ? others.find(names.get(i)) : null;
      if (member == null) {
        return null;
      } else if (i == 0 && member.nestMembers != null) {
        names.addAll(member.nestMembers);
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

  public static String hostOf(ClassNode node) {
    return node.nestHostClass == null ? node.name : node.nestHostClass;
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
