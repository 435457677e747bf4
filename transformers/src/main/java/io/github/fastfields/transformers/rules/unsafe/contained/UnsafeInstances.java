package io.github.fastfields.transformers.rules.unsafe.contained;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Member;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Recognises how code gets its instance of Unsafe. */
final class UnsafeInstances {
  private static final int DEPTH_LIMIT = 6;

  private UnsafeInstances() {}

  /** Whether this is {@code Unsafe.class.getDeclaredField("theUnsafe")}, which cannot fail. */
  static boolean isLookup(Flow flow, @Nullable AbstractInsnNode at) {
    return at != null
        && Code.calls(at, "java/lang/Class", "getDeclaredField")
        && UnsafeUse.UNSAFE.equals(Code.classLiteral(flow.source(at, 0)))
        && flow.source(at, 1) instanceof LdcInsnNode name
        && name.cst.equals("theUnsafe");
  }

  /** Whether an operand is an Unsafe on every path. Libraries leave null where they find none. */
  static boolean isNeverNull(Classes classes, Flow flow, AbstractInsnNode at, int operand) {
    return isNeverNull(classes, flow, at, operand, DEPTH_LIMIT);
  }

  /** The same for the value that an instruction makes. */
  static boolean isNeverNull(Classes classes, Flow flow, AbstractInsnNode source) {
    return makesOne(classes, flow, source, DEPTH_LIMIT);
  }

  private static boolean isNeverNull(
      Classes classes, Flow flow, AbstractInsnNode at, int operand, int depth) {
    return depth > 0
        && flow.sources(at, operand).stream()
            .allMatch(source -> makesOne(classes, flow, source, depth - 1));
  }

  private static boolean makesOne(Classes classes, Flow flow, AbstractInsnNode source, int depth) {
    if (Code.calls(source, "java/lang/reflect/Field", "get")) {
      return isLookup(flow, flow.source(source, 0));
    } else if (Code.calls(source, "java/lang/reflect/Constructor", "newInstance")
        || Code.calls(source, UnsafeUse.UNSAFE, "getUnsafe")) {
      return true;
    } else if (source.getOpcode() == INVOKESTATIC) {
      Member<MethodNode> helper = classes.resolve((MethodInsnNode) source);
      return helper != null
          && takesOnlyOnes(
              classes, helper.owner(), helper.node(), at -> at.getOpcode() == ARETURN, depth);
    }
    Member<FieldNode> field =
        source.getOpcode() == GETSTATIC ? classes.resolve((FieldInsnNode) source) : null;
    return field != null
        && field.is(ACC_FINAL)
        && takesOnlyOnes(
            classes,
            field.owner(),
            Classes.method(field.owner(), "<clinit>", "()V"),
            at ->
                at.getOpcode() == PUTSTATIC && ((FieldInsnNode) at).name.equals(field.node().name),
            depth);
  }

  /** Whether a method has such instructions, and none is given a null. */
  private static boolean takesOnlyOnes(
      Classes classes,
      ClassNode owner,
      @Nullable MethodNode method,
      Predicate<AbstractInsnNode> chosen,
      int depth) {
    Flow flow = method == null ? null : classes.flow(owner, method);
    if (method == null || flow == null) {
      return false;
    }
    List<AbstractInsnNode> consumers =
        Stream.of(method.instructions.toArray()).filter(chosen).toList();
    return !consumers.isEmpty()
        && consumers.stream().allMatch(at -> isNeverNull(classes, flow, at, 0, depth));
  }
}
