package io.github.fastfields.offline.inspect;

import static org.objectweb.asm.Opcodes.POP;

import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.runtime.abi.Requests;
import io.github.fastfields.transformers.analysis.AnyVersionReader;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.LinkedCall;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Companion;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Makes the accessors that ask for an offset which must be real say so to the runtime, which then
 * throws where it could only make one up.
 *
 * @param queries the names of those accessors, by companion
 */
public record OffsetGuards(Map<String, Set<String>> queries) {
  public static final OffsetGuards NONE = new OffsetGuards(Map.of());

  static final Reason MAY_LEAVE =
      new Reason(
          "offsets-may-leave",
          "An offset that this class asks for may reach native code or the internal Unsafe. Under"
              + " deny the JDK tells no real one, so the rewritten class throws.",
          "Run with the agent, or rewrite with --use-internal-api: both give real offsets.");

  /** For a jar in which no such path was found. It may lead through a collection, say. */
  static final Reason MAY_LEAVE_UNSEEN =
      new Reason(
          MAY_LEAVE.code(),
          "This jar asks for offsets, and this class names JVMCI or the internal Unsafe. Under deny"
              + " the runtime makes offsets up, and one that got there would corrupt memory.",
          MAY_LEAVE.remedy());

  static boolean isQuery(String owner, String method) {
    return owner.contains(Companion.MARKER)
        && (method.startsWith("objectFieldOffset$") || method.startsWith("staticFieldOffset$"));
  }

  static boolean areIn(ClassScan companion) {
    return companion.strings().contains(Requests.REAL_OFFSET);
  }

  public boolean isEmpty() {
    return queries.isEmpty();
  }

  /** The class with its guards; the same array if it needs none. */
  public byte[] addTo(String className, byte[] classFile) {
    Set<String> accessors = queries.get(className);
    if (accessors == null) {
      return classFile;
    }
    ClassNode companion = new ClassNode();
    new AnyVersionReader(classFile).accept(companion, 0);
    boolean added = false;
    for (MethodNode method : companion.methods) {
      if (accessors.contains(method.name) && !isGuarded(method)) {
        MethodNode guard = new MethodNode();
        LinkedCall.ask(guard, RuntimeJar.LINKER, Requests.REAL_OFFSET, "");
        guard.visitInsn(POP);
        method.instructions.insert(guard.instructions);
        added = true;
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    companion.accept(writer);
    return added ? writer.toByteArray() : classFile;
  }

  private static boolean isGuarded(MethodNode accessor) {
    for (AbstractInsnNode at : accessor.instructions) {
      if (at instanceof LdcInsnNode constant && constant.cst.equals(Requests.REAL_OFFSET)) {
        return true;
      }
    }
    return false;
  }
}
