package io.github.fastfields.transformers.rules.unsafe;

import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import io.github.fastfields.runtime.abi.UnrefusedMember;
import io.github.fastfields.transformers.analysis.Code;
import io.github.fastfields.transformers.model.Decision;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassEdit;
import io.github.fastfields.transformers.spi.ClassScan;
import java.lang.invoke.LambdaMetafactory;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * An instruction that calls a method of {@code sun.misc.Unsafe}, makes a reference to one, or reads
 * one of its constants.
 *
 * @param obstacle why it cannot be pointed at another method, if it cannot
 */
public record UnsafeUse(
    MethodNode method,
    AbstractInsnNode instruction,
    String name,
    String descriptor,
    @Nullable Reason obstacle) {

  public static final String UNSAFE = "sun/misc/Unsafe";

  /** Where the JDK's flag shows. Libraries read it to decide whether to use Unsafe at all. */
  public static final String FLAG_PROPERTY = "sun.misc.unsafe.memory.access";

  public static final Reason READS_FLAG =
      new Reason(
          "reads-unsafe-flag",
          "This class names the JDK's Unsafe flag, so under deny it may take a slower path.",
          "Measure the program under deny, or run with the agent, without strict=true.");

  private static final int IMPLEMENTATION = 1;
  private static final int FLAGS = 3;

  private static final Reason SERIALIZABLE =
      new Reason(
          "serializable-method-reference",
          "The serialized form of this method reference names the Unsafe method.",
          "Write it as a lambda in the source, or run the agent without strict=true.");
  private static final Reason OTHER_BOOTSTRAP =
      new Reason(
          "bootstrap-argument",
          "A handle of the Unsafe method goes to a bootstrap method that may inspect it.",
          "Call the method directly in the source, or run the agent without strict=true.");

  public static boolean mayBeIn(ClassScan scan) {
    return scan.namesClass(UNSAFE);
  }

  /** The uses of the members that {@code deny} allows, but that the JDK is to remove. */
  public static List<UnsafeUse> ofUnrefusedMembersIn(ClassNode node) {
    List<UnsafeUse> uses = new ArrayList<>();
    for (UnsafeUse use : allIn(node)) {
      UnrefusedMember member = UnrefusedMember.find(use.name);
      if (member != null && member.descriptor().equals(use.descriptor)) {
        uses.add(use);
      }
    }
    return uses;
  }

  /** Every use in a class, in the order of its code. */
  public static List<UnsafeUse> allIn(ClassNode node) {
    List<UnsafeUse> uses = new ArrayList<>();
    for (MethodNode method : node.methods) {
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof MethodInsnNode call) {
          if (call.getOpcode() == INVOKEVIRTUAL && call.owner.equals(UNSAFE)) {
            uses.add(new UnsafeUse(method, at, call.name, call.desc, null));
          }
        } else if (at instanceof FieldInsnNode read) {
          if (read.getOpcode() == GETSTATIC && read.owner.equals(UNSAFE)) {
            uses.add(new UnsafeUse(method, at, read.name, read.desc, null));
          }
        } else if (at instanceof LdcInsnNode constant) {
          addHandles(uses, method, at, constant.cst, null);
        } else if (at instanceof InvokeDynamicInsnNode call) {
          for (int i = 0; i < call.bsmArgs.length; i++) {
            addHandles(uses, method, at, call.bsmArgs[i], obstacleIn(call, i));
          }
        }
      }
    }
    return uses;
  }

  private static void addHandles(
      List<UnsafeUse> uses,
      MethodNode method,
      AbstractInsnNode at,
      Object constant,
      @Nullable Reason obstacle) {
    if (constant instanceof Handle handle) {
      if (handle.getTag() == H_INVOKEVIRTUAL && handle.getOwner().equals(UNSAFE)) {
        uses.add(new UnsafeUse(method, at, handle.getName(), handle.getDesc(), obstacle));
      }
    } else if (constant instanceof ConstantDynamic dynamic) {
      for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++) {
        addHandles(uses, method, at, dynamic.getBootstrapMethodArgument(i), OTHER_BOOTSTRAP);
      }
    }
  }

  private static @Nullable Reason obstacleIn(InvokeDynamicInsnNode call, int argument) {
    if (argument != IMPLEMENTATION
        || !call.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")) {
      return OTHER_BOOTSTRAP;
    }
    boolean serializable =
        call.bsmArgs.length > FLAGS
            && call.bsmArgs[FLAGS] instanceof Integer flags
            && (flags & LambdaMetafactory.FLAG_SERIALIZABLE) != 0;
    return serializable ? SERIALIZABLE : null;
  }

  /** Whether the arguments are on the stack here, which they are not for a method reference. */
  public boolean isCall() {
    return instruction instanceof MethodInsnNode;
  }

  public boolean isConstant() {
    return instruction instanceof FieldInsnNode;
  }

  /** Fences have a rule of their own. */
  public boolean isFence() {
    return name.endsWith("Fence");
  }

  /** The use as a report shows it, without its arguments. */
  public String text() {
    return isConstant() ? "Unsafe." + name : "unsafe." + name + (isFence() ? "()" : "(...)");
  }

  /** What a report shows in place of a member that {@code deny} allows. */
  public String replacementText() {
    return switch (name) {
      case "loadFence" -> "VarHandle.acquireFence()";
      case "storeFence" -> "VarHandle.releaseFence()";
      case "fullFence" -> "VarHandle.fullFence()";
      case "park" -> "LockSupport.parkNanos(time)";
      case "unpark" -> "LockSupport.unpark(thread)";
      case "getLoadAverage" -> "operatingSystem.getSystemLoadAverage()";
      case "addressSize" -> "ValueLayout.ADDRESS.byteSize()";
      case "arrayIndexScale" -> "layout.byteSize()";
      default -> "the same number, from the runtime";
    };
  }

  public void report(ClassEdit edit, Decision decision) {
    edit.report(method, instruction, decision);
  }

  /** The descriptor of a static method that has the same effect on the stack. */
  public String accessorDescriptor() {
    return isConstant() ? "()" + descriptor : Code.withReceiver(UNSAFE, descriptor);
  }

  /** Points the instruction at such a method. Its size and the method's frames stay the same. */
  public void redirect(ClassEdit edit, String owner, String accessor) {
    boolean inInterface = edit.isInterface() && owner.equals(edit.node().name);
    Handle handle = new Handle(H_INVOKESTATIC, owner, accessor, accessorDescriptor(), inInterface);
    if (instruction instanceof MethodInsnNode call) {
      call.setOpcode(INVOKESTATIC);
      call.owner = owner;
      call.name = accessor;
      call.desc = handle.getDesc();
      call.itf = inInterface;
    } else if (isConstant()) {
      method.instructions.set(
          instruction,
          new MethodInsnNode(INVOKESTATIC, owner, accessor, handle.getDesc(), inInterface));
    } else if (instruction instanceof LdcInsnNode constant) {
      constant.cst = handle;
    } else {
      InvokeDynamicInsnNode call = (InvokeDynamicInsnNode) instruction;
      // Instructions that share a bootstrap entry may share this array.
      call.bsmArgs = call.bsmArgs.clone();
      call.bsmArgs[IMPLEMENTATION] = handle;
    }
    edit.changed(method);
  }
}
