package io.github.fastfields.offline.inspect;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import io.github.fastfields.offline.files.Container;
import io.github.fastfields.offline.files.Limits;
import io.github.fastfields.offline.files.RuntimeJar;
import io.github.fastfields.report.model.Input.Notice;
import io.github.fastfields.transformers.analysis.Classes;
import io.github.fastfields.transformers.analysis.Flow;
import io.github.fastfields.transformers.analysis.Neighbours;
import io.github.fastfields.transformers.model.Failure;
import io.github.fastfields.transformers.model.Reason;
import io.github.fastfields.transformers.rules.unsafe.UnsafeUse;
import io.github.fastfields.transformers.spi.ClassScan;
import io.github.fastfields.transformers.spi.Companion;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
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
  private final Map<String, SortedSet<String>> deprecatedMembers = new TreeMap<>();
  private final SortedSet<String> otherUsersOfOffsets = new TreeSet<>();
  private final boolean internalApi;
  private boolean launcherNeedsRuntime;
  private boolean asksForOffsets;

  private boolean mayWriteFields;

  /** With the internal API, offsets are real and the last resort works. */
  Inspection(boolean internalApi) {
    this.internalApi = internalApi;
  }

  /**
   * Returns a failure if the class cannot be read.
   *
   * @param also gets the class first, so that its constants are read only once
   */
  public @Nullable Failure ofClass(
      Container container, String entry, byte[] bytes, Consumer<ClassScan> also) {
    try {
      ClassScan scan = new ClassScan(bytes);
      also.accept(scan);
      if (scan.classes().contains(RuntimeJar.LINKER)) {
        requirements.runtime = true;
        launcherNeedsRuntime |= !entry.contains("-INF/classes/");
        asksForOffsets |=
            scan.node().methods.stream()
                .anyMatch(method -> OffsetGuards.isQuery(scan.node().name, method.name));
        if (OffsetGuards.areIn(scan) && !internalApi) {
          notices.add(new Notice(ownerOf(scan), OffsetGuards.MAY_LEAVE));
        }
      }
      requirements.nativeAccess |= NativeMemory.isUsedBy(scan);
      JdkFields.findIn(scan, requirements.opens);
      noteIndirectUses(scan);
      noteMembers(scan);
      noteWrites(scan);

      if (IndirectUse.namesJvmci(scan) || IndirectUse.namesInternalUnsafe(scan)) {
        otherUsersOfOffsets.add(nameOf(scan));
      }
      if (hasMain(scan)) {
        mainClasses.add(nameOf(scan));
      }
      return null;
    } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError malformed) {
      // ASM answers malformed bytes with any of these.
      String cause =
          "The class could not be searched for reflective uses of Unsafe (" + malformed + ").";
      return new Failure(
          container.origin(), entry, cause, "Rebuild the class, or upgrade fastfields.");
    }
  }

  private void noteMembers(ClassScan scan) {
    SortedSet<String> members = DeprecatedMembers.in(scan);
    if (!members.isEmpty()) {
      deprecatedMembers.computeIfAbsent(ownerOf(scan), unused -> new TreeSet<>()).addAll(members);
    }
  }

  private void noteWrites(ClassScan scan) {
    Writes writes = new Writes(scan);
    mayWriteFields |= writes.mayHitFields;
    if (!writes.atLiteralOffsets.isEmpty() && !internalApi) {
      notice(scan, Writes.AT_LITERAL_OFFSET, writes.atLiteralOffsets);
    }
  }

  /** A class that needs the agent under deny already is not listed again for the removal. */
  private void noteIndirectUses(ClassScan scan) {
    Set<String> sought = SoughtNames.in(scan);
    List<Reason> reasons = IndirectUse.in(scan, sought);
    for (Reason reason : reasons) {
      boolean byName = reason.code().equals(Notice.BY_REFLECTION.code());
      notice(
          scan,
          reason,
          sought.stream()
              .filter(name -> byName && IndirectUse.REFUSED.contains(name))
              .sorted()
              .toList());
    }
    SortedSet<String> members = DeprecatedMembers.lookedUpIn(scan, sought);
    if (!members.isEmpty() && reasons.stream().allMatch(UnsafeUse.READS_FLAG::equals)) {
      notice(scan, DeprecatedMembers.BY_NAME, members);
    }
  }

  /** A companion's uses count for the class whose calls it took over. */
  private static String ownerOf(ClassScan scan) {
    return nameOf(scan).split(Pattern.quote(Companion.MARKER), -1)[0];
  }

  /** Null if the method is too large or does not verify. */
  static @Nullable Flow flowOf(ClassNode owner, MethodNode method) {
    return new Classes(owner, Neighbours.none(), false).flow(owner, method);
  }

  private static String nameOf(ClassScan scan) {
    return scan.reader().getClassName().replace('/', '.');
  }

  /** Some libraries keep classes under other names, for a class loader of their own. */
  public void ofResource(Container container, String name) throws IOException {
    if (container.size(name) <= Limits.CLASS_BYTES
        && Arrays.equals(container.peek(name, CLASS_MAGIC.length), CLASS_MAGIC)) {
      byte[] bytes = container.read(name);
      try {
        ClassScan scan = new ClassScan(bytes);
        if (IndirectUse.callsRefusedMethod(scan)
            || !IndirectUse.in(scan, SoughtNames.in(scan)).isEmpty()) {
          notice(scan, IndirectUse.AS_RESOURCE, List.of());
        }
      } catch (RuntimeException | AssertionError | StackOverflowError | OutOfMemoryError noClass) {
        // Libraries for macOS start with the same four bytes.
      }
    }
  }

  private void notice(ClassScan scan, Reason reason, Collection<String> members) {
    notices.add(new Notice(nameOf(scan), reason, String.join(", ", members)));
  }

  private static boolean hasMain(ClassScan scan) {
    MethodNode main = scan.hasText(MAIN) ? Classes.method(scan.node(), "main", MAIN) : null;
    return main != null && (main.access & (ACC_PUBLIC | ACC_STATIC)) == (ACC_PUBLIC | ACC_STATIC);
  }

  boolean mayWriteFields() {
    return mayWriteFields;
  }

  JvmRequirements requirements() {
    JvmRequirements all = new JvmRequirements().add(requirements);
    all.internalApi = internalApi && all.runtime;
    // Libraries reach into java.nio for Buffer.address, and then access that native memory.
    all.nativeAccess |= all.opens.contains("java.base/java.nio");
    return all;
  }

  /** Whether a class outside a web or Spring Boot application's own class folder is linked. */
  public boolean launcherNeedsRuntime() {
    return launcherNeedsRuntime;
  }

  List<Notice> notices() {
    List<Notice> all = new ArrayList<>(notices);
    deprecatedMembers.forEach(
        (owner, members) ->
            all.add(new Notice(owner, Notice.DEPRECATED_MEMBER, String.join(", ", members))));
    boolean traced =
        all.stream().anyMatch(notice -> notice.reason().equals(OffsetGuards.MAY_LEAVE));
    if (asksForOffsets && !internalApi && !traced && !otherUsersOfOffsets.isEmpty()) {
      all.add(new Notice(otherUsersOfOffsets.first(), OffsetGuards.MAY_LEAVE_UNSEEN));
    }
    return List.copyOf(all);
  }

  public Set<String> mainClasses() {
    return mainClasses;
  }
}
