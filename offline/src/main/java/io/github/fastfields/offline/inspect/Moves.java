package io.github.fastfields.offline.inspect;

import static org.objectweb.asm.Opcodes.AASTORE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.I2L;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LADD;
import static org.objectweb.asm.Opcodes.LALOAD;
import static org.objectweb.asm.Opcodes.LASTORE;
import static org.objectweb.asm.Opcodes.LRETURN;
import static org.objectweb.asm.Opcodes.LSUB;
import static org.objectweb.asm.Opcodes.NEWARRAY;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Companion;
import java.util.HashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Reads how one method moves longs, boxed or in arrays, between fields, arguments and results. */
final class Moves {
  /** Where a value can be: a field, or a method's result or one of its parameters. */
  record Storage(String owner, String name, String descriptor, int parameter) {
    Storage(String owner, String name, String descriptor) {
      this(owner, name, descriptor, -1);
    }

    Storage in(String otherOwner) {
      return new Storage(otherOwner, name, descriptor, parameter);
    }
  }

  /** Stands for everything that takes an offset to be real. */
  static final Storage OUTSIDE = new Storage("", "", "");

  private static final Set<String> CARRIERS = Set.of("J", "[J", "Ljava/lang/Long;");
  private static final Set<Integer> ARITHMETIC = Set.of(LADD, LSUB, IADD, L2I, I2L);
  private static final Set<String> CONVERTERS =
      Set.of("java/lang/Long", "java/lang/Integer", "java/lang/Math");

  private final ClassNode owner;
  private final MethodNode method;
  private final boolean callsOutByHandle;
  private final BiConsumer<Storage, Storage> edges;
  private boolean analysed;
  private @Nullable Flow flow;

  private Moves(
      ClassNode owner,
      MethodNode method,
      boolean callsOutByHandle,
      BiConsumer<Storage, Storage> edges) {
    this.owner = owner;
    this.method = method;
    this.callsOutByHandle = callsOutByHandle;
    this.edges = edges;
  }

  /** Gives each move in a class to {@code edges}, as from where and to where. */
  static void in(ClassScan scan, BiConsumer<Storage, Storage> edges) {
    boolean callsOutByHandle =
        IndirectUse.namesInternalUnsafe(scan)
            || scan.classes().contains("java/lang/foreign/Linker");
    for (MethodNode method : scan.node().methods) {
      new Moves(scan.node(), method, callsOutByHandle, edges).read();
    }
  }

  private void read() {
    if ((method.access & ACC_NATIVE) != 0) {
      for (int i = 0; i < Type.getArgumentCount(method.desc); i++) {
        edges.accept(new Storage(owner.name, method.name, method.desc, i), OUTSIDE);
      }
    }
    boolean returnsCarrier = CARRIERS.contains(Type.getReturnType(method.desc).getDescriptor());
    for (AbstractInsnNode at : method.instructions) {
      int opcode = at.getOpcode();
      if (at instanceof MethodInsnNode call) {
        read(call);
      } else if (at instanceof FieldInsnNode field && CARRIERS.contains(field.desc)) {
        if (opcode == PUTFIELD || opcode == PUTSTATIC) {
          move(at, opcode == PUTFIELD ? 1 : 0, new Storage(field.owner, field.name, field.desc));
        }
      } else if (returnsCarrier && (opcode == LRETURN || opcode == ARETURN)) {
        move(at, 0, new Storage(owner.name, method.name, method.desc));
      } else if (opcode == LASTORE) {
        storageOf(at, 0).forEach(array -> move(at, 2, array));
      } else if (opcode == AASTORE && callsOutByHandle) {
        // Reflection takes its arguments in an array.
        move(at, 2, OUTSIDE);
      }
    }
  }

  private void read(MethodInsnNode call) {
    boolean leaves =
        call.owner.equals(IndirectUse.INTERNAL_UNSAFE)
            || call.owner.startsWith("jdk/vm/ci/")
            || (callsOutByHandle && call.owner.equals("java/lang/invoke/MethodHandle"));
    if (!leaves && (call.owner.startsWith("java/") || call.owner.contains(Companion.MARKER))) {
      return;
    }
    Type[] types = Type.getArgumentTypes(call.desc);
    int first = call.getOpcode() == INVOKESTATIC ? 0 : 1;
    for (int i = 0; i < types.length; i++) {
      if (leaves || CARRIERS.contains(types[i].getDescriptor())) {
        move(call, first + i, leaves ? OUTSIDE : new Storage(call.owner, call.name, call.desc, i));
      }
    }
  }

  private void move(AbstractInsnNode at, int operand, Storage to) {
    storageOf(at, operand).forEach(from -> edges.accept(from, to));
  }

  /** The places that an operand may have been taken from. */
  private Set<Storage> storageOf(AbstractInsnNode at, int operand) {
    if (!analysed) {
      analysed = true;
      flow = Inspection.flowOf(owner, method);
    }
    Set<Storage> places = new HashSet<>();
    if (flow != null) {
      collect(flow, at, operand, new HashSet<>(), places);
    }
    return places;
  }

  private void collect(
      Flow values,
      AbstractInsnNode at,
      int operand,
      Set<AbstractInsnNode> seen,
      Set<Storage> places) {
    for (AbstractInsnNode source : values.sources(at, operand)) {
      if (!seen.add(source)) {
        continue;
      }
      int parameter =
          values.parameters().indexOf(source) - ((method.access & ACC_STATIC) == 0 ? 1 : 0);
      if (parameter >= 0) {
        places.add(new Storage(owner.name, method.name, method.desc, parameter));
      } else if (source.getOpcode() == LALOAD) {
        collect(values, source, 0, seen, places);
      } else if (ARITHMETIC.contains(source.getOpcode())
          || (source instanceof MethodInsnNode call && CONVERTERS.contains(call.owner))) {
        for (int i = 0; i < values.operandCount(source); i++) {
          collect(values, source, i, seen, places);
        }
      } else if (source instanceof MethodInsnNode call) {
        places.add(new Storage(call.owner, call.name, call.desc));
      } else if (source instanceof FieldInsnNode field) {
        places.add(new Storage(field.owner, field.name, field.desc));
      } else if (source.getOpcode() == NEWARRAY) {
        // A new array may be filled before it is stored, so it needs a place of its own.
        places.add(
            new Storage(
                owner.name, method.name + "@" + method.instructions.indexOf(source), method.desc));
      }
    }
  }
}
