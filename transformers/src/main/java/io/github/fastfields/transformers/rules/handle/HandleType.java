package io.github.fastfields.transformers.rules.handle;

import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import io.github.fastfields.transformers.analysis.Code;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.MethodInsnNode;

/** The types whose instances are fast only as constants. */
enum HandleType {
  INT_UPDATER("java/util/concurrent/atomic/AtomicIntegerFieldUpdater"),
  LONG_UPDATER("java/util/concurrent/atomic/AtomicLongFieldUpdater"),
  REFERENCE_UPDATER("java/util/concurrent/atomic/AtomicReferenceFieldUpdater"),
  VAR_HANDLE("java/lang/invoke/VarHandle");

  private static final List<HandleType> ALL = List.of(values());

  private static final Set<String> QUERIES = Set.of("varType", "coordinateTypes");
  private static final Set<String> CALLS_BACK =
      Set.of("getAndUpdate", "updateAndGet", "getAndAccumulate", "accumulateAndGet");

  final String internalName;
  final String descriptor;

  HandleType(String internalName) {
    this.internalName = internalName;
    this.descriptor = "L" + internalName + ";";
  }

  /** The type of a field or of a method's result, or null if it is not a handle. */
  static @Nullable HandleType of(String descriptor) {
    int start = descriptor.lastIndexOf(')') + 1;
    for (HandleType type : ALL) {
      if (descriptor.startsWith(type.descriptor, start)) {
        return type;
      }
    }
    return null;
  }

  boolean isUpdater() {
    return this != VAR_HANDLE;
  }

  /** Whether a call uses a handle of this type for its purpose, whatever its identity. */
  boolean isOperation(MethodInsnNode call) {
    String name = call.name;
    return call.getOpcode() == INVOKEVIRTUAL
        && call.owner.equals(internalName)
        && (callsBack(call)
            || (!name.equals("getClass")
                && (name.startsWith("get")
                    || name.startsWith("set")
                    || name.startsWith("compareAnd")
                    || name.startsWith("weakCompareAnd")
                    || name.endsWith("AndGet")
                    || name.equals("lazySet"))));
  }

  /** Whether a call is no operation, and yet neither shows a handle's identity nor hands it on. */
  boolean isQuery(MethodInsnNode call) {
    return Code.isGetClass(call)
        || (call.owner.equals(internalName) && QUERIES.contains(call.name));
  }

  /** Whether an operation runs the application's code, which could see a generated caller. */
  static boolean callsBack(MethodInsnNode operation) {
    return CALLS_BACK.contains(operation.name);
  }
}
