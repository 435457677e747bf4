package io.github.fastfields.offline;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import io.github.fastfields.report.Input.Notice;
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
 * What a container's classes need and hide. It looks at them as they are written out, so that
 * output which is rewritten again gives the same answers.
 */
final class Inspection {
  private static final byte[] CLASS_MAGIC = {(byte) 0xCA, (byte) 0xFE, (byte) 0xBA, (byte) 0xBE};
  private static final String MAIN = "([Ljava/lang/String;)V";

  private final Needs needs = new Needs();
  private final Set<Notice> notices = new LinkedHashSet<>();
  private final Set<String> mainClasses = new TreeSet<>();
  private boolean launcherNeedsRuntime;

  void ofClass(String entry, byte[] bytes) {
    try {
      Constants constants = new Constants(bytes);
      if (constants.classes().contains(RuntimeJar.LINKER)) {
        needs.runtime = true;
        launcherNeedsRuntime |= !entry.contains("-INF/classes/");
      }
      needs.nativeAccess |= NativeMemory.isUsedBy(constants);
      JdkFields.findIn(constants, needs.opens);
      IndirectUse.in(constants).forEach(reason -> notice(constants, reason));
      if (hasMain(constants)) {
        mainClasses.add(constants.className().replace('/', '.'));
      }
    } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError malformed) {
      // ASM answers malformed bytes with any of these. Reporting them is the transformer's job.
    }
  }

  /** Some libraries keep classes under other names, for a class loader of their own. */
  void ofResource(Container container, String name) throws IOException {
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

  Needs needs() {
    Needs all = new Needs().add(needs);
    // The one field there that is worth having is a buffer's address.
    all.nativeAccess |= all.opens.contains("java.base/java.nio");
    return all;
  }

  /** Whether a class outside a web or Spring Boot application's own class folder is linked. */
  boolean launcherNeedsRuntime() {
    return launcherNeedsRuntime;
  }

  List<Notice> notices() {
    return List.copyOf(notices);
  }

  Set<String> mainClasses() {
    return mainClasses;
  }
}
