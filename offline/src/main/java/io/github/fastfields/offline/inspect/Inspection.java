package io.github.fastfields.offline.inspect;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import io.github.fastfields.offline.input.RuntimeJar;
import io.github.fastfields.offline.zip.Container;
import io.github.fastfields.offline.zip.Limits;
import io.github.fastfields.report.model.Input.Notice;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.spi.ClassScan;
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
      ClassScan scan = new ClassScan(bytes);
      if (scan.classes().contains(RuntimeJar.LINKER)) {
        requirements.runtime = true;
        launcherNeedsRuntime |= !entry.contains("-INF/classes/");
      }
      requirements.nativeAccess |= NativeMemory.isUsedBy(scan);
      JdkFields.findIn(scan, requirements.opens);
      IndirectUse.in(scan).forEach(reason -> notice(scan, reason));
      if (hasMain(scan)) {
        mainClasses.add(scan.reader().getClassName().replace('/', '.'));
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
        ClassScan scan = new ClassScan(bytes);
        if (IndirectUse.callsRefusedMethod(scan) || !IndirectUse.in(scan).isEmpty()) {
          notice(scan, IndirectUse.AS_RESOURCE);
        }
      } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError noClass) {
        // Libraries for macOS start with the same four bytes.
      }
    }
  }

  private void notice(ClassScan scan, Reason reason) {
    notices.add(new Notice(scan.reader().getClassName().replace('/', '.'), reason));
  }

  private static boolean hasMain(ClassScan scan) {
    MethodNode main = scan.hasText(MAIN) ? Classes.method(scan.node(), "main", MAIN) : null;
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
