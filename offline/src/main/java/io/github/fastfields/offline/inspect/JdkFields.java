package io.github.fastfields.offline.inspect;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import io.github.fastfields.transformers.analysis.AnyVersionReader;
import io.github.fastfields.transformers.spi.ClassScan;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds methods that name a class of the JDK and one of its non-public fields, as in {@code
 * offsetOf(Thread.class, "threadLocalRandomProbe")}. Unsafe reached such a field unasked; the
 * runtime needs its package opened.
 */
final class JdkFields {
  /** For each class of the JDK, its non-public fields with their {@code module/package}. */
  private static final Map<String, Map<String, String>> FIELDS = new ConcurrentHashMap<>();

  private JdkFields() {}

  /**
   * Adds each such package. Whether the method itself computes an offset does not matter: it may
   * hand the {@code Field} to any other jar.
   */
  static void findIn(ClassScan scan, Set<String> packages) {
    if (searchesABuffer(scan)) {
      packages.add("java.base/java.nio");
    }
    Set<String> strings = scan.strings();
    if (strings.isEmpty()
        || Stream.concat(scan.classes().stream(), strings.stream())
            .allMatch(type -> Collections.disjoint(strings, fieldsOf(type).keySet()))) {
      return;
    }
    for (MethodNode method : scan.node().methods) {
      Set<String> names = new HashSet<>();
      for (AbstractInsnNode at : method.instructions) {
        if (at instanceof LdcInsnNode ldc) {
          names.add(ldc.cst instanceof Type type ? type.getInternalName() : ldc.cst.toString());
        }
      }
      for (String type : names) {
        for (Map.Entry<String, String> field : fieldsOf(type).entrySet()) {
          if (names.contains(field.getKey())) {
            packages.add(field.getValue());
          }
        }
      }
    }
  }

  /**
   * Code can find a buffer's fields without their names: it lists them, and reads each through its
   * offset until it meets a value that it knows, such as the capacity.
   */
  private static boolean searchesABuffer(ClassScan scan) {
    return scan.classes().stream()
            .anyMatch(type -> type.startsWith("java/nio/") && type.endsWith("Buffer"))
        && scan.hasText("getDeclaredFields")
        && scan.node().methods.stream()
            .flatMap(method -> Stream.of(method.instructions.toArray()))
            // After rewriting, the call's name has a suffix.
            .anyMatch(
                at ->
                    at instanceof MethodInsnNode call && call.name.startsWith("objectFieldOffset"));
  }

  /** The name may have dots: old class files, and code that probes, use {@code Class.forName}. */
  private static Map<String, String> fieldsOf(String name) {
    String type = name.replace('.', '/');
    return JdkClasses.moduleOf(type) == null
        ? Map.of()
        : FIELDS.computeIfAbsent(type, JdkFields::read);
  }

  private static Map<String, String> read(String type) {
    Map<String, String> fields = new HashMap<>();
    for (byte[] bytes = JdkClasses.find(type); bytes != null; ) {
      ClassNode node = new ClassNode();
      new AnyVersionReader(bytes).accept(node, ClassReader.SKIP_CODE | ClassReader.SKIP_DEBUG);
      String folder = node.name.substring(0, node.name.lastIndexOf('/'));
      String module = JdkClasses.moduleOf(node.name);
      // Internal packages are never opened, and jdk.unsupported is open already.
      if (!folder.startsWith("jdk/internal") && !"jdk.unsupported".equals(module)) {
        for (FieldNode field : node.fields) {
          if ((field.access & ACC_PUBLIC) == 0) {
            fields.putIfAbsent(field.name, module + "/" + folder.replace('/', '.'));
          }
        }
      }
      bytes = node.superName == null ? null : JdkClasses.find(node.superName);
    }
    return fields;
  }
}
