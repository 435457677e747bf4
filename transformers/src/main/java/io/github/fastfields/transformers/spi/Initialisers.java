package io.github.fastfields.transformers.spi;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Code;
import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Tells whether code may be moved from a method into a new static method of the same class. A
 * static call waits for the class's initialiser and throws if that failed, while an instance method
 * does neither. That shows only if an instance escapes while the class is being initialised.
 */
public final class Initialisers {
  /** The JDK's ways to run code that the caller does not name. */
  private static final Set<String> RUN_OTHER_CODE =
      Set.of(
          "newInstance",
          "allocateInstance",
          "forName",
          "load",
          "readObject",
          "ensureInitialized",
          "ensureClassInitialized");

  private final ClassNode type;
  private final Set<MethodNode> seen = new HashSet<>();
  private boolean makesInstance;
  private boolean callsJdk;

  private Initialisers(ClassNode type) {
    this.type = type;
  }

  /** Whether the class's initialiser has succeeded, or is this thread's, whenever a method runs. */
  public static boolean haveRunBefore(MethodNode method, ClassNode owner, Classes classes) {
    return Code.has(method.access, ACC_STATIC)
        // A subclass's constructor calls this one without waiting for the initialiser.
        || (method.name.equals("<init>") && Code.has(owner.access, ACC_FINAL))
        || keepInstancesIn(owner.name, classes, new HashSet<>());
  }

  /** A supertype's initialiser runs as part of the class's. */
  private static boolean keepInstancesIn(String name, Classes classes, Set<String> visited) {
    if (isJdk(name) || !visited.add(name)) {
      return true;
    }
    ClassNode type = classes.find(name);
    if (type == null || !new Initialisers(type).keepsInstancesIn()) {
      return false;
    }
    for (String parent : type.interfaces) {
      if (!keepInstancesIn(parent, classes, visited)) {
        return false;
      }
    }
    return type.superName == null || keepInstancesIn(type.superName, classes, visited);
  }

  private boolean keepsInstancesIn() {
    MethodNode initialiser = Classes.method(type, "<clinit>", "()V");
    return initialiser == null || (runsKnownCode(initialiser) && !(makesInstance && callsJdk));
  }

  private boolean runsKnownCode(MethodNode method) {
    if (seen.add(method)) {
      for (AbstractInsnNode instruction : method.instructions) {
        if (!runsKnownCode(instruction)) {
          return false;
        }
      }
    }
    return true;
  }

  private boolean runsKnownCode(AbstractInsnNode instruction) {
    if (instruction instanceof FieldInsnNode access) {
      return access.owner.equals(type.name)
          || access.owner.contains(Companion.MARKER)
          || isJdk(access.owner);
    } else if (instruction instanceof MethodInsnNode call) {
      return callsKnownCode(call);
    } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
      callsJdk = true;
      return dynamic.bsm.getOwner().equals("java/lang/invoke/StringConcatFactory");
    }
    return true;
  }

  private boolean callsKnownCode(MethodInsnNode call) {
    if (call.owner.equals(type.name)) {
      makesInstance |= call.name.equals("<init>");
      MethodNode callee = Classes.method(type, call.name, call.desc);
      return callee != null && !Code.has(callee.access, ACC_NATIVE) && runsKnownCode(callee);
    }
    callsJdk |= !Code.calls(call, Code.OBJECT, "<init>");
    return (isJdk(call.owner) || call.owner.contains(Companion.MARKER))
        && !call.name.startsWith("invoke")
        && !RUN_OTHER_CODE.contains(call.name);
  }

  private static boolean isJdk(String name) {
    return name.startsWith("java/") || name.equals("sun/misc/Unsafe");
  }
}
