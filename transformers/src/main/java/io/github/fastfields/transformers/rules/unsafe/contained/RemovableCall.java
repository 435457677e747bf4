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
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.rules.unsafe.site.UnsafeUse;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * A static helper that does nothing but look up an offset, so that a call to it can be left out:
 *
 * <pre>{@code
 * static long offset(Class<?> type, String name) {
 *   try {
 *     return UNSAFE.objectFieldOffset(type.getDeclaredField(name));
 *   } catch (NoSuchFieldException e) { ... }
 * }
 * }</pre>
 *
 * <p>The field is proven to exist, so handlers do not run. What remains of the call is the classes
 * that it initialises and its failure on a null Unsafe, and {@link #remains} does both.
 */
final class RemovableCall {
  private static final int METHOD_LIMIT = 8;
  private static final Set<Integer> WITHOUT_EFFECT =
      Set.of(-1, NOP, ACONST_NULL, ICONST_0, ICONST_1, ALOAD, ASTORE, LLOAD, LSTORE, DUP, POP);

  private final ClassNode caller;
  private final Classes classes;
  private final MethodInsnNode call;
  private final MethodNode remains = new MethodNode();
  private final List<MethodNode> methods = new ArrayList<>();
  private final Set<String> initialized = new HashSet<>();

  private RemovableCall(ClassNode caller, Classes classes, MethodInsnNode call) {
    this.caller = caller;
    this.classes = classes;
    this.call = call;
    initialized.add(caller.name);
  }

  /** The helper behind a call, or null if the call may do anything more. */
  static @Nullable RemovableCall of(ClassNode caller, Classes classes, MethodInsnNode call) {
    RemovableCall helper = new RemovableCall(caller, classes, call);
    return helper.enter(call) ? helper : null;
  }

  /** The code that stands in for the call. It takes nothing from the stack and leaves nothing. */
  InsnList remains() {
    return remains.instructions;
  }

  /** The methods that the call runs. */
  List<MethodNode> methods() {
    return methods;
  }

  private boolean enter(MethodInsnNode entry) {
    Member<MethodNode> helper = classes.resolve(entry);
    if (entry.getOpcode() != INVOKESTATIC
        || helper == null
        || methods.size() >= METHOD_LIMIT
        || !initialize(helper.owner())) {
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
      } else if (!isHarmless(at)) {
        return false;
      }
    }
    return false;
  }

  private boolean isHarmless(AbstractInsnNode at) {
    if (at instanceof LdcInsnNode constant) {
      return constant.cst instanceof String || constant.cst instanceof Type;
    } else if (at instanceof FieldInsnNode read) {
      return read.getOpcode() == GETSTATIC
          && read.desc.equals(UnsafeInstructions.UNSAFE)
          && read(read);
    } else if (at instanceof MethodInsnNode inner) {
      return UnsafeInstructions.isOffsetQuery(at)
          || UnsafeInstructions.isFieldLookup(at)
          || (inner.owner.equals("java/lang/reflect/Field") ? findsUnsafe(inner) : enter(inner));
    }
    return WITHOUT_EFFECT.contains(at.getOpcode()) || isCastToUnsafe(at);
  }

  /** Opening a {@code Field} shows only if the caller holds it, having passed it in. */
  private boolean findsUnsafe(MethodInsnNode onField) {
    return onField.name.equals("setAccessible")
        ? !call.desc.contains("Ljava/lang/reflect/Field;")
        : onField.name.equals("get") && isCastToUnsafe(Code.next(onField));
  }

  private static boolean isCastToUnsafe(AbstractInsnNode at) {
    return at instanceof TypeInsnNode cast
        && cast.getOpcode() == CHECKCAST
        && cast.desc.equals(UnsafeUse.UNSAFE);
  }

  private boolean read(FieldInsnNode read) {
    Member<FieldNode> field = classes.resolve(read);
    if (field == null || !initialize(field.owner())) {
      return false;
    }
    ClassNode holder = field.owner();
    boolean visible =
        UnsafeInstructions.inSamePackage(holder.name, caller.name)
            ? holder.name.equals(caller.name) || !field.is(ACC_PRIVATE)
            : (holder.access & field.access() & ACC_PUBLIC) != 0;
    if (visible) {
      remains.visitFieldInsn(GETSTATIC, holder.name, read.name, read.desc);
      UnsafeInstructions.dropUnsafe(remains);
    }
    return true;
  }

  private boolean initialize(ClassNode type) {
    // The caller's loader is only known to see these two packages.
    if (!UnsafeInstructions.inSamePackage(type.name, call.owner)
        && !UnsafeInstructions.inSamePackage(type.name, caller.name)) {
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
