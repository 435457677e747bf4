package io.github.fastfields.offline.inspect;

import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.runtime.abi.Operation;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Companion;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Tells which rewritten classes may reach memory outside the heap. */
final class NativeMemory {
  private static final String RECEIVER = "(Lsun/misc/Unsafe;";

  private NativeMemory() {}

  static boolean isUsedBy(ClassScan scan) {
    if (scan.classes().contains(RuntimeJar.LINKER)
        && scan.node().methods.stream().anyMatch(NativeMemory::isAccessorOfAddresses)) {
      return true;
    }
    // An access with a base and an offset takes an address too, when the base is null.
    return scan.classes().stream().anyMatch(name -> name.contains(Companion.MARKER))
        && scan.node().methods.stream().anyMatch(NativeMemory::asksForAnAddress);
  }

  /** A companion's accessor has the name of its Unsafe method, a dollar sign and a number. */
  private static boolean isAccessorOfAddresses(MethodNode accessor) {
    int nameEnd = accessor.name.indexOf('$');
    if (nameEnd < 0 || !accessor.desc.startsWith(RECEIVER)) {
      return false;
    }
    String descriptor = "(" + accessor.desc.substring(RECEIVER.length());
    Operation operation = Operation.find(accessor.name.substring(0, nameEnd), descriptor);
    return operation != null
        && (descriptor.startsWith("(J") || operation.name().endsWith("Memory"));
  }

  private static boolean asksForAnAddress(MethodNode method) {
    for (AbstractInsnNode at : method.instructions) {
      if (at instanceof MethodInsnNode call
          && call.name.equals("address")
          && call.desc.equals("()J")) {
        return true;
      }
    }
    return false;
  }
}
