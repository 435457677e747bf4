package io.github.fastfields.offline.inspect;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import io.github.fastfields.offline.input.RuntimeJar;
import io.github.fastfields.offline.zip.Container;
import io.github.fastfields.offline.zip.Limits;
import io.github.fastfields.report.model.Input.Notice;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.model.Reason;
import java.io.IOException;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.tree.MethodNode;

/**
 * Collects what the transformer's sites do not show about a container's classes: the JVM flags that
 * they need, uses of Unsafe by reflection, and main methods. It reads the classes after rewriting,
 * so that rewriting the output again gives the same answers.
 */
public final class Inspection {
  private static final byte[] CLASS_MAGIC = {(byte) 0xCA, (byte) 0xFE, (byte) 0xBA, (byte) 0xBE};
  private static final String MAIN = "([Ljava/lang/String;)V";

  private final JvmRequirements requirements = new JvmRequirements();
  private final Set<Notice> notices = new LinkedHashSet<>();
  private final Set<String> mainClasses = new TreeSet<>();
  private boolean launcherNeedsRuntime;

  public void ofClass(String entry, byte[] bytes) {
    try {
      Constants constants = new Constants(bytes);
      if (constants.classes().contains(RuntimeJar.LINKER)) {
        requirements.runtime = true;
        launcherNeedsRuntime |= !entry.contains("-INF/classes/");
      }
      requirements.nativeAccess |= NativeMemory.isUsedBy(constants);
      JdkFields.findIn(constants, requirements.opens);
      IndirectUse.in(constants).forEach(reason -> notice(constants, reason));
      if (hasMain(constants)) {
        mainClasses.add(constants.className().replace('/', '.'));
      }
    } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError malformed) {
      // ASM answers malformed bytes with any of these. Reporting them is the transformer's job.
    }
  }

  /** Some libraries keep classes under other names, for a class loader of their own. */
  public void ofResource(Container container, String name) throws IOException {
    if (container.size(name) <= Limits.CLASS_BYTES
        && Arrays.equals(container.peek(name, CLASS_MAGIC.length), CLASS_MAGIC)) {
      byte[] bytes = container.read(name);
      try {
        Constants constants = new Constants(bytes);
        if (IndirectUse.callsRefusedMethod(constants) || !IndirectUse.in(constants).isEmpty()) {
          notice(constants, IndirectUse.AS_RESOURCE);
        }
      } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError noClass) {
        // Libraries for macOS start with the same four bytes.
      }
    }
  }

  private void notice(Constants constants, Reason reason) {
    notices.add(new Notice(constants.className().replace('/', '.'), reason));
  }

  private static boolean hasMain(Constants constants) {
    MethodNode main = constants.has(MAIN) ? Classes.method(constants.node(), "main", MAIN) : null;
    return main != null && (main.access & (ACC_PUBLIC | ACC_STATIC)) == (ACC_PUBLIC | ACC_STATIC);
  }

  JvmRequirements requirements() {
    JvmRequirements all = new JvmRequirements().add(requirements);
    // Libraries reach into java.nio for Buffer.address, and then access that native memory.
    all.nativeAccess |= all.opens.contains("java.base/java.nio");
    return all;
  }

  /** Whether a class outside a web or Spring Boot application's own class folder is linked. */
  public boolean launcherNeedsRuntime() {
    return launcherNeedsRuntime;
  }

  List<Notice> notices() {
    return List.copyOf(notices);
  }

  public Set<String> mainClasses() {
    return mainClasses;
  }
}
