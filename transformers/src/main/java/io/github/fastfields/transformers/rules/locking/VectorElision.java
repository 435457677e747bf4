package io.github.fastfields.transformers.rules.locking;

import static org.objectweb.asm.Opcodes.BIPUSH;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Use;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.Template;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A {@code Vector} becomes an {@code ArrayList}. Calls that are named differently there, or throw
 * differently, go through {@link VectorTemplate}.
 */
final class VectorElision implements Elision {
  private static final String VECTOR = "java/util/Vector";
  private static final String ARRAY_LIST = "java/util/ArrayList";
  private static final String LIST = "java/util/List";
  private static final String ITERATOR = "iterator()Ljava/util/Iterator;";
  private static final String REMOVE_OBJECT = "remove(Ljava/lang/Object;)Z";
  private static final String REMOVE_ELEMENT = "removeElement(Ljava/lang/Object;)Z";
  private static final int DEFAULT_CAPACITY = 10;

  private static final Set<String> OWNERS =
      Set.of(VECTOR, LIST, "java/util/Collection", "java/lang/Iterable", Code.OBJECT);

  /** The methods that do just the same in both classes. */
  private static final Set<String> ALIKE =
      Set.of(
          "<init>()V",
          "<init>(I)V",
          "<init>(II)V",
          "<init>(Ljava/util/Collection;)V",
          "add(Ljava/lang/Object;)Z",
          "addAll(Ljava/util/Collection;)Z",
          "size()I",
          "isEmpty()Z",
          "clear()V",
          "trimToSize()V",
          "contains(Ljava/lang/Object;)Z",
          "containsAll(Ljava/util/Collection;)Z",
          "indexOf(Ljava/lang/Object;)I",
          "lastIndexOf(Ljava/lang/Object;)I",
          "toArray()[Ljava/lang/Object;",
          "toArray([Ljava/lang/Object;)[Ljava/lang/Object;",
          "toString()Ljava/lang/String;",
          "hashCode()I",
          "sort(Ljava/util/Comparator;)V",
          "forEach(Ljava/util/function/Consumer;)V",
          REMOVE_OBJECT,
          ITERATOR);

  /** The methods that have a stand-in of the same name in the template. */
  private static final Set<String> ADAPTED =
      Set.of(
          "get(I)Ljava/lang/Object;",
          "elementAt(I)Ljava/lang/Object;",
          "firstElement()Ljava/lang/Object;",
          "lastElement()Ljava/lang/Object;",
          "set(ILjava/lang/Object;)Ljava/lang/Object;",
          "setElementAt(Ljava/lang/Object;I)V",
          "add(ILjava/lang/Object;)V",
          "addElement(Ljava/lang/Object;)V",
          "insertElementAt(Ljava/lang/Object;I)V",
          "remove(I)Ljava/lang/Object;",
          "removeElementAt(I)V",
          "removeAllElements()V",
          "copyInto([Ljava/lang/Object;)V",
          REMOVE_ELEMENT);

  private static final Set<String> ITERATION = Set.of("hasNext", "next", "remove");

  private final ClassEdit edit;
  private @Nullable Template template;

  VectorElision(ClassEdit edit) {
    this.edit = edit;
  }

  @Override
  public String type() {
    return VECTOR;
  }

  @Override
  public String text() {
    return "new ArrayList(...)";
  }

  @Override
  public @Nullable Reason obstacle(Flow flow, Aliases aliases, Use use) {
    MethodInsnNode call = use.asReceiver();
    if (call == null) {
      return Aliases.casts(use, OWNERS) ? null : ESCAPES;
    }
    String method = call.name + call.desc;
    if (!OWNERS.contains(call.owner) || !(ALIKE.contains(method) || ADAPTED.contains(method))) {
      return NO_EQUIVALENT;
    }
    return method.equals(ITERATOR) ? obstacleToIterator(flow, aliases, call) : null;
  }

  private static @Nullable Reason obstacleToIterator(
      Flow flow, Aliases aliases, MethodInsnNode iterator) {
    for (Use use : flow.uses(iterator)) {
      MethodInsnNode call = use.asReceiver();
      if (call == null ? !use.isNullTest() : !ITERATION.contains(call.name)) {
        return ESCAPES;
      }
    }
    // Removing an absent element invalidates a Vector's iterators, but not an ArrayList's.
    for (Use use : aliases.uses()) {
      if (use.instruction() instanceof MethodInsnNode call
          && Set.of(REMOVE_OBJECT, REMOVE_ELEMENT).contains(call.name + call.desc)) {
        return NO_EQUIVALENT;
      }
    }
    return null;
  }

  @Override
  public void rewrite(MethodNode method, Aliases aliases) {
    aliases.retype(ARRAY_LIST);
    edit.preload(ARRAY_LIST);
    for (Use use : aliases.uses()) {
      MethodInsnNode call = use.asReceiver();
      if (call == null) {
        continue;
      }
      if (ADAPTED.contains(call.name + call.desc)) {
        method.instructions.set(call, standIns().call(call.name, Map.of()));
      } else if (call.name.equals("<init>") && call.desc.equals("()V")) {
        // An ArrayList would otherwise start empty and grow on the first add.
        method.instructions.insertBefore(call, new IntInsnNode(BIPUSH, DEFAULT_CAPACITY));
        call.desc = "(I)V";
        method.maxStack++;
      } else if (call.name.equals("<init>") && call.desc.equals("(II)V")) {
        method.instructions.insertBefore(call, new InsnNode(POP));
        call.desc = "(I)V";
      }
    }
  }

  private Template standIns() {
    if (template == null) {
      template = new Template(VectorTemplate.class, edit.newPreloadedCompanion());
    }
    return template;
  }
}
