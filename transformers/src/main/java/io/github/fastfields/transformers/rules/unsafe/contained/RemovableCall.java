package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.NOP;
import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.rules.unsafe.UnsafeSite;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A call that can be left out, because its static helper does nothing but look up an offset:
 *
 * <pre>{@code
 * static long offset(Class<?> type, String name) {
 *   try {
 *     return UNSAFE.objectFieldOffset(type.getDeclaredField(name));
 *   } catch (NoSuchFieldException e) { ... }
 * }
 * }</pre>
 *
 * <p>What remains of the call is the classes that it initialises and its failure on a null Unsafe,
 * and {@link #remains} does both. Nothing else on its way may throw, and no handler in the helper
 * may catch those two, or that handler's work would be lost.
 */
final class RemovableCall {
  private static final int METHOD_LIMIT = 8;
  private static final Set<Integer> WITHOUT_EFFECT =
      Set.of(-1, NOP, ACONST_NULL, ICONST_0, ICONST_1, ALOAD, ASTORE, LLOAD, LSTORE, DUP, POP);

  private static final Set<String> CATCH_ERRORS =
      Set.of(
          "java/lang/Throwable",
          "java/lang/Error",
          "java/lang/LinkageError",
          "java/lang/ExceptionInInitializerError",
          "java/lang/NoClassDefFoundError");
  private static final Set<String> CATCH_NULL =
      Set.of(
          "java/lang/Throwable",
          "java/lang/Exception",
          "java/lang/RuntimeException",
          "java/lang/NullPointerException");

  private final ClassNode caller;
  private final Classes classes;
  private final Flow callerFlow;
  private final MethodInsnNode call;
  private final Set<AbstractInsnNode> ingredients;
  private final MethodNode remains = new MethodNode();
  private final List<MethodNode> methods = new ArrayList<>();
  private final Set<String> initialized = new HashSet<>();

  /** The static fields from which an Unsafe was read so far. */
  private final List<FieldInsnNode> unsafeReads = new ArrayList<>();

  private boolean readsAreVisible = true;
  private boolean openedTheUnsafe;

  private RemovableCall(
      ClassNode caller,
      Classes classes,
      Flow callerFlow,
      MethodInsnNode call,
      Set<AbstractInsnNode> ingredients) {
    this.caller = caller;
    this.classes = classes;
    this.callerFlow = callerFlow;
    this.call = call;
    this.ingredients = ingredients;
    initialized.add(caller.name);
  }

  /**
   * Null if the call may do anything more.
   *
   * @param ingredients the instructions that its result is made from. That offset is proven, so
   *     they do not throw.
   */
  static @Nullable RemovableCall of(
      ClassNode caller,
      Classes classes,
      Flow flow,
      MethodInsnNode call,
      Set<AbstractInsnNode> ingredients) {
    RemovableCall removable = new RemovableCall(caller, classes, flow, call, ingredients);
    return removable.enter(call, Set.of()) ? removable : null;
  }

  /** The code that stands in for the call. It takes nothing from the stack and leaves nothing. */
  InsnList remains() {
    return remains.instructions;
  }

  /** The methods that the call runs. */
  List<MethodNode> methods() {
    return methods;
  }

  /** Follows a helper's normal path. {@code caught} is what the helpers that call it catch. */
  private boolean enter(MethodInsnNode entry, Set<String> caught) {
    Member<MethodNode> helper = classes.resolve(entry);
    Flow flow = helper == null ? null : classes.flow(helper.owner(), helper.node());
    // A second run of one helper would have other arguments than the run that is proven.
    if (entry.getOpcode() != INVOKESTATIC
        || helper == null
        || flow == null
        || methods.size() >= METHOD_LIMIT
        || methods.contains(helper.node())
        || !initialize(helper.owner(), caught)) {
      return false;
    }
    MethodNode method = helper.node();
    methods.add(method);
    Set<AbstractInsnNode> jumps = new HashSet<>();
    for (AbstractInsnNode at = method.instructions.getFirst(); at != null; at = at.getNext()) {
      if (at.getOpcode() == LRETURN || at.getOpcode() == ARETURN) {
        return true;
      } else if (at.getOpcode() == GOTO && jumps.add(at)) {
        at = ((JumpInsnNode) at).label;
      } else if (!isHarmless(flow, at, caughtAt(method, at, caught))) {
        return false;
      }
    }
    return false;
  }

  private static Set<String> caughtAt(MethodNode method, AbstractInsnNode at, Set<String> outside) {
    Set<String> caught = new HashSet<>(outside);
    InsnList code = method.instructions;
    for (TryCatchBlockNode block : method.tryCatchBlocks) {
      if (code.indexOf(block.start) < code.indexOf(at)
          && code.indexOf(at) < code.indexOf(block.end)) {
        caught.add(block.type == null ? "java/lang/Throwable" : block.type);
      }
    }
    return caught;
  }

  private boolean isHarmless(Flow flow, AbstractInsnNode at, Set<String> caught) {
    if (at instanceof LdcInsnNode constant) {
      return constant.cst instanceof String
          || ingredients.contains(at)
          || UnsafeUse.UNSAFE.equals(Code.classLiteral(at));
    } else if (at instanceof FieldInsnNode read) {
      return read.getOpcode() == GETSTATIC
          && read.desc.equals(UnsafeInstructions.UNSAFE)
          && read(read, caught);
    } else if (UnsafeInstructions.isOffsetQuery(at)) {
      return ingredients.contains(at) && keepsNullCheck(flow, at, caught);
    } else if (UnsafeInstructions.isFieldLookup(at)) {
      return ingredients.contains(at) || UnsafeInstances.isLookup(flow, at);
    } else if (at instanceof MethodInsnNode inner) {
      return inner.owner.equals("java/lang/reflect/Field")
          ? isHarmlessOnField(flow, inner)
          : enter(inner, caught);
    } else if (at.getOpcode() == CHECKCAST) {
      return ((TypeInsnNode) at).desc.equals(UnsafeUse.UNSAFE)
          && Code.calls(flow.source(at, 0), "java/lang/reflect/Field", "get");
    }
    return WITHOUT_EFFECT.contains(at.getOpcode());
  }

  private boolean isHarmlessOnField(Flow flow, MethodInsnNode onField) {
    AbstractInsnNode field = flow.source(onField, 0);
    boolean isTheUnsafe = UnsafeInstances.isLookup(flow, field);
    if (onField.name.equals("setAccessible")) {
      openedTheUnsafe =
          isTheUnsafe ? Code.previous(onField).getOpcode() == ICONST_1 : openedTheUnsafe;
      // Opening a Field shows only if the caller holds it, having passed it in.
      return isTheUnsafe
          || (field != null
              && ingredients.contains(field)
              && !call.desc.contains("Ljava/lang/reflect/Field;"));
    }
    return onField.name.equals("get") && isTheUnsafe && openedTheUnsafe;
  }

  /** Whether a null Unsafe at this query fails in the remains as it did in the helper. */
  private boolean keepsNullCheck(Flow flow, AbstractInsnNode query, Set<String> caught) {
    AbstractInsnNode unsafe = flow.source(query, UnsafeSite.RECEIVER);
    if (unsafe instanceof VarInsnNode) {
      return methods.size() == 1
          && UnsafeInstances.isNeverNull(
              classes, callerFlow, call, flow.parameters().indexOf(unsafe));
    }
    boolean repeats = unsafeReads.size() == 1 && readsAreVisible;
    if (repeats) {
      unsafeReads.get(0).accept(remains);
      UnsafeInstructions.dropUnsafe(remains);
    }
    return (repeats && Collections.disjoint(caught, CATCH_NULL))
        || UnsafeInstances.isNeverNull(classes, flow, query, UnsafeSite.RECEIVER);
  }

  private boolean read(FieldInsnNode read, Set<String> caught) {
    Member<FieldNode> field = classes.resolve(read);
    if (field == null || !initialize(field.owner(), caught)) {
      return false;
    }
    ClassNode holder = field.owner();
    readsAreVisible &=
        Code.inSamePackage(holder.name, caller.name)
            ? holder.name.equals(caller.name) || !field.is(ACC_PRIVATE)
            : (holder.access & field.access() & ACC_PUBLIC) != 0;
    unsafeReads.add(new FieldInsnNode(GETSTATIC, holder.name, read.name, read.desc));
    return true;
  }

  private boolean initialize(ClassNode type, Set<String> caught) {
    if (!initialized.contains(type.name) && !Collections.disjoint(caught, CATCH_ERRORS)) {
      return false;
    }
    // The caller's loader is only known to see these two packages.
    if (!Code.inSamePackage(type.name, call.owner) && !Code.inSamePackage(type.name, caller.name)) {
      return false;
    }
    if (initialized.add(type.name)) {
      remains.visitLdcInsn(type.name.replace('/', '.'));
      remains.visitMethodInsn(
          INVOKESTATIC,
          "java/lang/Class",
          "forName",
          "(Ljava/lang/String;)Ljava/lang/Class;",
          false);
      remains.visitInsn(POP);
    }
    return true;
  }
}
