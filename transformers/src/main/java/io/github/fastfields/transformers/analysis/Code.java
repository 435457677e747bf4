package io.github.fastfields.transformers.analysis;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DSTORE;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.LSTORE;
import static org.objectweb.asm.Opcodes.SIPUSH;

import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Small questions about instructions, and small pieces of generated code. */
public final class Code {
  public static final String OBJECT = "java/lang/Object";

  /** Stands for the instruction before the first or after the last, and matches nothing. */
  private static final AbstractInsnNode NONE = new LabelNode();

  private static final Set<String> KOTLIN_NULL_CHECKS =
      Set.of(
          "checkNotNull",
          "checkNotNullParameter",
          "checkNotNullExpressionValue",
          "checkParameterIsNotNull",
          "checkExpressionValueIsNotNull");

  private Code() {}

  /** The instruction that runs when control reaches {@code node}, which may be a label. */
  public static AbstractInsnNode at(@Nullable AbstractInsnNode node) {
    while (node != null && node.getOpcode() < 0) {
      node = node.getNext();
    }
    return node == null ? NONE : node;
  }

  /** The next instruction, past labels, frames and line numbers. At the end its opcode is -1. */
  public static AbstractInsnNode next(AbstractInsnNode instruction) {
    return at(instruction.getNext());
  }

  /** The previous instruction. At the start its opcode is -1. */
  public static AbstractInsnNode previous(AbstractInsnNode instruction) {
    AbstractInsnNode node = instruction.getPrevious();
    while (node != null && node.getOpcode() < 0) {
      node = node.getPrevious();
    }
    return node == null ? NONE : node;
  }

  /** The instruction that runs at {@code node}, or where a {@code goto} there leads. */
  public static AbstractInsnNode destination(AbstractInsnNode node) {
    AbstractInsnNode instruction = at(node);
    return instruction.getOpcode() == GOTO ? at(((JumpInsnNode) instruction).label) : instruction;
  }

  /** Whether a method stores into a local. */
  public static boolean assigns(MethodNode method, int slot) {
    for (AbstractInsnNode instruction : method.instructions) {
      if (assigns(instruction, slot)) {
        return true;
      }
    }
    return false;
  }

  public static boolean assigns(AbstractInsnNode instruction, int slot) {
    int opcode = instruction.getOpcode();
    if (opcode >= ISTORE && opcode <= ASTORE) {
      int first = ((VarInsnNode) instruction).var;
      return first == slot || (first + 1 == slot && (opcode == LSTORE || opcode == DSTORE));
    }
    return instruction instanceof IincInsnNode increment && increment.var == slot;
  }

  /** Whether local 0 holds the receiver throughout a method. */
  public static boolean keepsThis(MethodNode method) {
    return !has(method.access, ACC_STATIC) && !assigns(method, 0);
  }

  /** Identity comparison of ASM nodes, named so that it does not read as a mistake. */
  @SuppressWarnings("ReferenceEquality")
  public static boolean same(@Nullable Object one, @Nullable Object other) {
    return one == other;
  }

  public static boolean calls(@Nullable AbstractInsnNode instruction, String owner, String name) {
    return instruction instanceof MethodInsnNode call
        && call.name.equals(name)
        && call.owner.equals(owner);
  }

  /** Whether this calls {@code getClass()}, which compilers name on any class. */
  public static boolean isGetClass(@Nullable AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && call.getOpcode() != INVOKESTATIC
        && call.name.equals("getClass")
        && call.desc.equals("()Ljava/lang/Class;");
  }

  /**
   * Whether a call only throws if its first argument is null: {@code Objects.requireNonNull}, which
   * returns that argument, or one of the checks that kotlinc adds.
   */
  public static boolean isNullCheck(AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && call.getOpcode() == INVOKESTATIC
        && call.desc.startsWith("(Ljava/lang/Object;")
        && (calls(call, "java/util/Objects", "requireNonNull")
            || (call.owner.endsWith("/jvm/internal/Intrinsics")
                && call.desc.endsWith(")V")
                && KOTLIN_NULL_CHECKS.contains(call.name)));
  }

  /** Whether this is an instruction with the given opcode on the given local. */
  public static boolean isLocal(AbstractInsnNode instruction, int opcode, int slot) {
    return instruction.getOpcode() == opcode && ((VarInsnNode) instruction).var == slot;
  }

  /** The internal name of the class that an {@code ldc} loads, or null. Arrays do not count. */
  public static @Nullable String classLiteral(@Nullable AbstractInsnNode instruction) {
    return instruction instanceof LdcInsnNode constant
            && constant.cst instanceof Type type
            && type.getSort() == Type.OBJECT
        ? type.getInternalName()
        : null;
  }

  public static boolean has(int access, int flags) {
    return (access & flags) == flags;
  }

  /** A class's name without its package, for the report. */
  public static String simpleName(String internalName) {
    return internalName.substring(internalName.lastIndexOf('/') + 1);
  }

  public static boolean inSamePackage(String one, String other) {
    return one.substring(0, one.lastIndexOf('/') + 1)
        .equals(other.substring(0, other.lastIndexOf('/') + 1));
  }

  /** Loads the parameters of a static method, from the one at index {@code first}. */
  public static void loadParameters(MethodVisitor code, String descriptor, int first) {
    Type[] types = Type.getArgumentTypes(descriptor);
    for (int i = 0, slot = 0; i < types.length; slot += types[i++].getSize()) {
      if (i >= first) {
        code.visitVarInsn(types[i].getOpcode(ILOAD), slot);
      }
    }
  }

  /**
   * Ends a static method by returning what is on the stack. Its maxima are what its parameters
   * take, which suits code that passes them on; a companion computes its own.
   */
  public static void finish(MethodVisitor code, String descriptor) {
    code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
    int slots = (Type.getArgumentsAndReturnSizes(descriptor) >> 2) - 1;
    code.visitMaxs(slots, slots);
  }

  /** The instruction that pushes a type's default value. */
  public static int zeroOf(Type type) {
    return switch (type.getSort()) {
      case Type.OBJECT, Type.ARRAY -> ACONST_NULL;
      case Type.LONG -> LCONST_0;
      case Type.FLOAT -> FCONST_0;
      case Type.DOUBLE -> DCONST_0;
      default -> ICONST_0;
    };
  }

  /** The types of a method's receiver, if it has one, and of its parameters. */
  public static Type[] parametersOf(String owner, MethodNode method) {
    boolean isStatic = has(method.access, ACC_STATIC);
    return Type.getArgumentTypes(isStatic ? method.desc : withReceiver(owner, method.desc));
  }

  /** The descriptor of a static method that takes a receiver first, and then the same arguments. */
  public static String withReceiver(String owner, String descriptor) {
    return "(L" + owner + ";" + descriptor.substring(1);
  }

  /** The bytes that the nodes from {@code first} to {@code last} take in a small class. */
  public static int size(AbstractInsnNode first, AbstractInsnNode last) {
    int size = size(last);
    for (AbstractInsnNode node = first; !same(node, last); node = node.getNext()) {
      size += size(node);
    }
    return size;
  }

  private static boolean isWide(Object constant) {
    return constant instanceof Long || constant instanceof Double;
  }

  private static int size(AbstractInsnNode node) {
    return switch (node.getType()) {
      case AbstractInsnNode.LABEL, AbstractInsnNode.FRAME, AbstractInsnNode.LINE -> 0;
      case AbstractInsnNode.INSN -> 1;
      case AbstractInsnNode.INT_INSN -> node.getOpcode() == SIPUSH ? 3 : 2;
      case AbstractInsnNode.VAR_INSN -> ((VarInsnNode) node).var < 4 ? 1 : 2;
      case AbstractInsnNode.LDC_INSN -> isWide(((LdcInsnNode) node).cst) ? 3 : 2;
      case AbstractInsnNode.METHOD_INSN -> node.getOpcode() == INVOKEINTERFACE ? 5 : 3;
      case AbstractInsnNode.INVOKE_DYNAMIC_INSN -> 5;
      case AbstractInsnNode.MULTIANEWARRAY_INSN -> 4;
      case AbstractInsnNode.TABLESWITCH_INSN, AbstractInsnNode.LOOKUPSWITCH_INSN ->
          8 + 8 * Jumps.targetsOf(node).size();
      default -> 3;
    };
  }
}
